// Fault: never counts a square whose bottom right corner is in the first row or column.
#include <algorithm>
#include <cstddef>
#include <vector>

int solution(const std::vector<std::vector<int>>& board) {
  auto sides = board;
  int best = 0;
  for (std::size_t row = 1; row < sides.size(); ++row) {
    for (std::size_t column = 1; column < sides[row].size(); ++column) {
      if (sides[row][column] == 0) continue;
      sides[row][column] +=
          std::min({sides[row - 1][column], sides[row][column - 1], sides[row - 1][column - 1]});
      best = std::max(best, sides[row][column]);
    }
  }
  return best * best;
}
