// Looks at every cell of every square.
#include <algorithm>
#include <cassert>
#include <vector>

namespace {

bool all_ones(const std::vector<std::vector<int>>& board, int top, int left, int side) {
  for (int row = top; row < top + side; ++row) {
    for (int column = left; column < left + side; ++column) {
      if (board[row][column] != 1) return false;
    }
  }
  return true;
}

}  // namespace

int solution(const std::vector<std::vector<int>>& board) {
  assert(!board.empty() && !board[0].empty());
  const int height = static_cast<int>(board.size());
  const int width = static_cast<int>(board[0].size());
  int best = 0;
  for (int top = 0; top < height; ++top) {
    for (int left = 0; left < width; ++left) {
      for (int side = 1; top + side <= height && left + side <= width; ++side) {
        if (all_ones(board, top, left, side)) best = std::max(best, side * side);
      }
    }
  }
  return best;
}
