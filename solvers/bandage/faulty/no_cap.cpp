// Fault: heals past the maximum health.
#include <vector>

int solution(const std::vector<int>& bandage, int health,
             const std::vector<std::vector<int>>& attacks) {
  int current = health;
  int previous = 0;
  for (const auto& attack : attacks) {
    const int gap = attack[0] - previous - 1;
    current += gap * bandage[1] + gap / bandage[0] * bandage[2];
    current -= attack[1];
    if (current <= 0) return -1;
    previous = attack[0];
  }
  return current;
}
