// Fault: compares each window before it slides on, and so never compares the last one.
#include <algorithm>
#include <numeric>
#include <vector>

double solution(const std::vector<int>& nums, int k) {
  const int length = static_cast<int>(nums.size());
  long long sum = std::accumulate(nums.begin(), nums.begin() + k, 0LL);
  long long best = sum;
  for (int last = k; last < length; ++last) {
    best = std::max(best, sum);
    sum += nums[last] - nums[last - k];
  }
  return static_cast<double>(best) / k;
}
