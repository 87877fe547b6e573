// Fault: right, but sorts all the paid rounds again in every round. O(rounds^2 log rounds).
#include <algorithm>
#include <vector>

int solution(int n, int k, const std::vector<int>& enemy) {
  const int rounds = static_cast<int>(enemy.size());
  std::vector<int> paid;
  for (int round = 0; round < rounds; ++round) {
    paid.push_back(enemy[round]);
    std::sort(paid.begin(), paid.end());
    n -= enemy[round];
    if (n >= 0) continue;
    if (k == 0) return round;
    --k;
    n += paid.back();
    paid.pop_back();
  }
  return rounds;
}
