// Fault: adds up the hours in 32 bits, which overflow when a slow speed meets large piles.
#include <algorithm>
#include <vector>

int solution(const std::vector<int>& piles, int h) {
  int low = 1;
  int high = *std::max_element(piles.begin(), piles.end());
  while (low <= high) {
    const int speed = low + (high - low) / 2;
    int hours = 0;
    for (const int pile : piles) hours += (pile - 1) / speed + 1;
    if (hours <= h) {
      high = speed - 1;
    } else {
      low = speed + 1;
    }
  }
  return low;
}
