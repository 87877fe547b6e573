// Fault: rounds a pile's hours up through a float, which cannot hold every integer above 2^24.
#include <algorithm>
#include <cmath>
#include <vector>

int solution(const std::vector<int>& piles, int h) {
  int low = 1;
  int high = *std::max_element(piles.begin(), piles.end());
  while (low < high) {
    const int speed = low + (high - low) / 2;
    long long hours = 0;
    for (const int pile : piles) {
      hours += static_cast<long long>(std::ceil(static_cast<float>(pile) / speed));
    }
    if (hours <= h) {
      high = speed;
    } else {
      low = speed + 1;
    }
  }
  return low;
}
