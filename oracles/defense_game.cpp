// Tries both choices in every round. O(2^rounds).
#include <algorithm>
#include <cassert>
#include <cstddef>
#include <vector>

namespace {

/// The most rounds cleared in all, given that those before `round` are cleared.
int play(const std::vector<int>& enemy, std::size_t round, int soldiers, int passes) {
  int best = static_cast<int>(round);
  if (round == enemy.size()) return best;
  if (soldiers >= enemy[round]) {
    best = std::max(best, play(enemy, round + 1, soldiers - enemy[round], passes));
  }
  if (passes > 0) best = std::max(best, play(enemy, round + 1, soldiers, passes - 1));
  return best;
}

}  // namespace

int solution(int n, int k, const std::vector<int>& enemy) {
  assert(n >= 1 && k >= 1 && !enemy.empty());
  return play(enemy, 0, n, k);
}
