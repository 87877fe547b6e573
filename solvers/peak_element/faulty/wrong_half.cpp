// Fault: keeps the half with the higher outer end, and so can discard every peak.
#include <vector>

int solution(const std::vector<int>& nums) {
  int low = 0;
  int high = static_cast<int>(nums.size()) - 1;
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (nums[low] > nums[high]) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}
