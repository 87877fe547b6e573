// Fault: when the pass goes to the current round, that round's soldiers are lost all the same.
#include <queue>
#include <vector>

int solution(int n, int k, const std::vector<int>& enemy) {
  const int rounds = static_cast<int>(enemy.size());
  std::priority_queue<int> paid;
  long long soldiers = n;
  for (int round = 0; round < rounds; ++round) {
    if (soldiers >= enemy[round]) {
      paid.push(enemy[round]);
    } else {
      if (k == 0) return round;
      --k;
      if (!paid.empty() && paid.top() >= enemy[round]) {
        soldiers += paid.top();
        paid.pop();
        paid.push(enemy[round]);
      }
    }
    soldiers -= enemy[round];
  }
  return rounds;
}
