// Fault: divides two integers, which drops the average's fraction.
#include <algorithm>
#include <numeric>
#include <vector>

double solution(const std::vector<int>& nums, int k) {
  const int length = static_cast<int>(nums.size());
  long long sum = std::accumulate(nums.begin(), nums.begin() + k, 0LL);
  long long best = sum;
  for (int last = k; last < length; ++last) {
    sum += nums[last] - nums[last - k];
    best = std::max(best, sum);
  }
  return best / k;
}
