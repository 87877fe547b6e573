// Pays for every round, and spends a pass to refund the dearest one so far when soldiers run short.
// O(rounds log rounds).
#include <boost/container/small_vector.hpp>
#include <cassert>
#include <queue>
#include <vector>

int solution(int n, int k, const std::vector<int>& enemy) {
  assert(n >= 1 && k >= 1 && !enemy.empty());
  const int rounds = static_cast<int>(enemy.size());
  std::priority_queue<int, boost::container::small_vector<int, 32>> paid;
  for (int round = 0; round < rounds; ++round) {
    paid.push(enemy[round]);
    n -= enemy[round];
    if (n >= 0) continue;
    if (k == 0) return round;
    // One refund is enough: the dearest round cost at least as much as this one.
    --k;
    n += paid.top();
    paid.pop();
  }
  return rounds;
}
