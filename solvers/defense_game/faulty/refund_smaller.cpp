// Fault: refunds an earlier round although the current one is dearer.
#include <queue>
#include <vector>

int solution(int n, int k, const std::vector<int>& enemy) {
  const int rounds = static_cast<int>(enemy.size());
  std::priority_queue<int> paid;
  for (int round = 0; round < rounds; ++round) {
    while (n < enemy[round] && k > 0 && !paid.empty()) {
      --k;
      n += paid.top();
      paid.pop();
    }
    if (n >= enemy[round]) {
      n -= enemy[round];
      paid.push(enemy[round]);
    } else if (k > 0) {
      --k;
    } else {
      return round;
    }
  }
  return rounds;
}
