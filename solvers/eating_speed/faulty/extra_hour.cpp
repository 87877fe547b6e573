// Fault: rounds up by adding one, which charges an extra hour when the speed divides the pile.
#include <algorithm>
#include <vector>

namespace {

bool finishes(const std::vector<int>& piles, int speed, int hours_left) {
  for (const int pile : piles) {
    hours_left -= pile / speed + 1;
    if (hours_left < 0) return false;
  }
  return true;
}

}  // namespace

int solution(const std::vector<int>& piles, int h) {
  int low = 1;
  int high = *std::max_element(piles.begin(), piles.end());
  while (low < high) {
    const int speed = low + (high - low) / 2;
    if (finishes(piles, speed, h)) {
      high = speed;
    } else {
      low = speed + 1;
    }
  }
  return low;
}
