// Searches for the longest prefix that is affordable without its k dearest rounds.
// O(rounds log rounds).
#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cassert>
#include <numeric>
#include <vector>

int solution(int n, int k, const std::vector<int>& enemy) {
  assert(n >= 1 && k >= 1 && !enemy.empty());
  int high = static_cast<int>(enemy.size());
  int low = std::min(k, high);  // Passes alone clear this many.
  boost::container::small_vector<int, 32> prefix;
  while (low < high) {
    const int length = low + (high - low + 1) / 2;
    prefix.assign(enemy.begin(), enemy.begin() + length);
    const auto first_passed = prefix.end() - k;
    std::nth_element(prefix.begin(), first_passed, prefix.end());
    if (std::accumulate(prefix.begin(), first_passed, 0LL) <= n) {
      low = length;
    } else {
      high = length - 1;
    }
  }
  return low;
}
