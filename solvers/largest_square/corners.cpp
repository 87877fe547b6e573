// The largest square with its bottom right corner on a 1 is one wider than the least of those above
// it, to its left and diagonally between them. O(cells) time and O(width) memory.
#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cassert>
#include <cstddef>
#include <vector>

int solution(const std::vector<std::vector<int>>& board) {
  assert(!board.empty() && !board[0].empty());
  boost::container::small_vector<int, 64> sides(board[0].size(), 0);
  int best = 0;
  for (const auto& row : board) {
    assert(row.size() == sides.size());
    int left = 0;
    int diagonal = 0;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const int above = sides[column];
      sides[column] = row[column] == 1 ? std::min({above, left, diagonal}) + 1 : 0;
      best = std::max(best, sides[column]);
      left = sides[column];
      diagonal = above;
    }
  }
  return best * best;
}
