// Fault: an attack does not restart the count of calm seconds.
#include <algorithm>
#include <vector>

int solution(const std::vector<int>& bandage, int health,
             const std::vector<std::vector<int>>& attacks) {
  int current = health;
  int previous = 0;
  int streak = 0;
  for (const auto& attack : attacks) {
    const int gap = attack[0] - previous - 1;
    streak += gap;
    current += gap * bandage[1] + streak / bandage[0] * bandage[2];
    streak %= bandage[0];
    current = std::min(current, health);
    current -= attack[1];
    if (current <= 0) return -1;
    previous = attack[0];
  }
  return current;
}
