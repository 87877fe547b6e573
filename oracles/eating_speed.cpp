// Tries every speed from 1 upward. O(answer * piles).
#include <cassert>
#include <utility>
#include <vector>

int solution(const std::vector<int>& piles, int h) {
  assert(!piles.empty() && std::cmp_less_equal(piles.size(), h));
  for (int speed = 1;; ++speed) {
    long long hours = 0;
    for (const int pile : piles) {
      hours += pile / speed;
      if (pile % speed != 0) ++hours;
    }
    if (hours <= h) return speed;
  }
}
