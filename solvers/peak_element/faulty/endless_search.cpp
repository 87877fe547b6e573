// Fault: moves `low` to the middle and not past it, so a rising range of two never shrinks.
#include <vector>

int solution(const std::vector<int>& nums) {
  int low = 0;
  int high = static_cast<int>(nums.size()) - 1;
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (nums[middle] < nums[middle + 1]) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}
