// Fault: stands INT_MIN in for a missing neighbour, although INT_MIN is a legal number.
#include <climits>
#include <vector>

int solution(const std::vector<int>& nums) {
  const int length = static_cast<int>(nums.size());
  for (int i = 0; i < length; ++i) {
    const int left = i > 0 ? nums[i - 1] : INT_MIN;
    const int right = i + 1 < length ? nums[i + 1] : INT_MIN;
    if (nums[i] > left && nums[i] > right) return i;
  }
  return -1;
}
