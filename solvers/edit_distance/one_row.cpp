// Fills the Wagner-Fischer table of distances between prefixes, keeping one row.
// O(source * target).
#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <cassert>
#include <cstddef>
#include <numeric>
#include <string>

namespace {

constexpr std::size_t max_length = 500;

}  // namespace

int solution(const std::string& source, const std::string& target) {
  assert(target.size() <= max_length);
  boost::container::static_vector<int, max_length + 1> row(target.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : source) {
    int diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const int above = row[j];
      row[j] = letter == target[j - 1] ? diagonal : 1 + std::min({diagonal, above, row[j - 1]});
      diagonal = above;
    }
  }
  return row.back();
}
