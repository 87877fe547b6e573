// Fault: spends a pass only on the round that it cannot pay for, never on a dearer earlier one.
#include <vector>

int solution(int n, int k, const std::vector<int>& enemy) {
  const int rounds = static_cast<int>(enemy.size());
  for (int round = 0; round < rounds; ++round) {
    if (n >= enemy[round]) {
      n -= enemy[round];
    } else if (k > 0) {
      --k;
    } else {
      return round;
    }
  }
  return rounds;
}
