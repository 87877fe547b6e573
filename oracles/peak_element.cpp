// The greatest number is a peak, since its neighbours differ from it. O(length).
#include <algorithm>
#include <cassert>
#include <vector>

int solution(const std::vector<int>& nums) {
  assert(!nums.empty());
  return static_cast<int>(std::max_element(nums.begin(), nums.end()) - nums.begin());
}
