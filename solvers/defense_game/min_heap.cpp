// Keeps the passes on the k dearest rounds so far, and pays for each round that drops out of them.
// O(rounds log k).
#include <boost/container/small_vector.hpp>
#include <cassert>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

int solution(int n, int k, const std::vector<int>& enemy) {
  assert(n >= 1 && k >= 1 && !enemy.empty());
  const int rounds = static_cast<int>(enemy.size());
  std::priority_queue<int, boost::container::small_vector<int, 32>, std::greater<>> passed;
  for (int round = 0; round < rounds; ++round) {
    passed.push(enemy[round]);
    if (std::cmp_less_equal(passed.size(), k)) continue;
    n -= passed.top();
    passed.pop();
    if (n < 0) return round;
  }
  return rounds;
}
