// Keeps, for each length, the least number that ends an increasing subsequence of that length.
// O(length log length).
#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <cassert>
#include <vector>

int solution(const std::vector<int>& nums) {
  boost::container::static_vector<int, 2500> tails;
  assert(!nums.empty() && nums.size() <= tails.capacity());
  for (const int number : nums) {
    const auto tail = std::lower_bound(tails.begin(), tails.end(), number);
    if (tail == tails.end()) {
      tails.push_back(number);
    } else {
      *tail = number;
    }
  }
  return static_cast<int>(tails.size());
}
