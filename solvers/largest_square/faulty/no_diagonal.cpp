// Fault: looks above and to the left but not diagonally, and so misses a 0 in a square's top left
// corner.
#include <algorithm>
#include <cstddef>
#include <vector>

int solution(const std::vector<std::vector<int>>& board) {
  std::vector<int> sides(board[0].size(), 0);
  int best = 0;
  for (const auto& row : board) {
    int left = 0;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const int above = sides[column];
      sides[column] = row[column] == 1 ? std::min(above, left) + 1 : 0;
      best = std::max(best, sides[column]);
      left = sides[column];
    }
  }
  return best * best;
}
