// Slides the window's exact sum along, and divides once at the end. O(length).
#include <algorithm>
#include <cassert>
#include <numeric>
#include <vector>

double solution(const std::vector<int>& nums, int k) {
  const int length = static_cast<int>(nums.size());
  assert(1 <= k && k <= length);
  long long sum = std::accumulate(nums.begin(), nums.begin() + k, 0LL);
  long long best = sum;
  for (int last = k; last < length; ++last) {
    sum += nums[last] - nums[last - k];
    best = std::max(best, sum);
  }
  return static_cast<double>(best) / k;
}
