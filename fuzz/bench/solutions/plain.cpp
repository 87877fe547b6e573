// A right defense_game solution, both as a function and as a program.
#include <functional>
#include <queue>
#include <vector>

#include "main.hpp"

int solution(int n, int k, const std::vector<int>& enemy) {
  std::priority_queue<int, std::vector<int>, std::greater<>> passed;
  const int rounds = static_cast<int>(enemy.size());
  for (int round = 0; round < rounds; ++round) {
    passed.push(enemy[round]);
    if (static_cast<int>(passed.size()) <= k) continue;
    n -= passed.top();
    passed.pop();
    if (n < 0) return round;
  }
  return rounds;
}

int main() { answer_stdin(solution); }
