// Accepts the index of any peak.
#include <iterator>
#include <vector>

bool check(const std::vector<int>& nums, long long /*expected*/, long long actual) {
  const long long last = std::ssize(nums) - 1;
  if (actual < 0 || actual > last) return false;
  return (actual == 0 || nums[actual - 1] < nums[actual]) &&
         (actual == last || nums[actual + 1] < nums[actual]);
}
