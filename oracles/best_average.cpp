// Averages every window afresh. O(length * k).
#include <algorithm>
#include <cassert>
#include <limits>
#include <vector>

double solution(const std::vector<int>& nums, int k) {
  const int length = static_cast<int>(nums.size());
  assert(1 <= k && k <= length);
  double best = -std::numeric_limits<double>::infinity();
  for (int first = 0; first + k <= length; ++first) {
    double total = 0;
    for (int i = first; i < first + k; ++i) total += nums[i];
    best = std::max(best, total / k);
  }
  return best;
}
