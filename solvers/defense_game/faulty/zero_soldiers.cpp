// Fault: takes zero soldiers left for a loss (`<=` where `<` is right).
#include <functional>
#include <queue>
#include <vector>

int solution(int n, int k, const std::vector<int>& enemy) {
  const int rounds = static_cast<int>(enemy.size());
  std::priority_queue<int, std::vector<int>, std::greater<>> passed;
  for (int round = 0; round < rounds; ++round) {
    passed.push(enemy[round]);
    if (static_cast<int>(passed.size()) <= k) continue;
    n -= passed.top();
    passed.pop();
    if (n <= 0) return round;
  }
  return rounds;
}
