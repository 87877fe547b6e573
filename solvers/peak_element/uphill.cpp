// Keeps the half that lies uphill from the middle, which must hold a peak. O(log length).
#include <cassert>
#include <vector>

int solution(const std::vector<int>& nums) {
  assert(!nums.empty());
  int low = 0;
  int high = static_cast<int>(nums.size()) - 1;
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (nums[middle] < nums[middle + 1]) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}
