// Simulates every second up to the last attack.
#include <cassert>
#include <cstddef>
#include <vector>

int solution(const std::vector<int>& bandage, int health,
             const std::vector<std::vector<int>>& attacks) {
  assert(bandage.size() == 3 && health >= 1 && !attacks.empty());
  int current = health;
  int streak = 0;
  std::size_t next = 0;
  for (int second = 1; second <= attacks.back()[0]; ++second) {
    if (attacks[next][0] == second) {
      current -= attacks[next][1];
      if (current <= 0) return -1;
      streak = 0;
      ++next;
      continue;
    }
    current += bandage[1];
    ++streak;
    if (streak == bandage[0]) {
      current += bandage[2];
      streak = 0;
    }
    if (current > health) current = health;
  }
  return current;
}
