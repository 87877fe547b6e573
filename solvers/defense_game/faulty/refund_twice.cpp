// Fault: refunds the dearest round but leaves it in the pool, so it can be refunded again.
#include <queue>
#include <vector>

int solution(int n, int k, const std::vector<int>& enemy) {
  const int rounds = static_cast<int>(enemy.size());
  std::priority_queue<int> paid;
  for (int round = 0; round < rounds; ++round) {
    paid.push(enemy[round]);
    n -= enemy[round];
    if (n >= 0) continue;
    if (k == 0) return round;
    --k;
    n += paid.top();
  }
  return rounds;
}
