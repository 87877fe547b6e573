// The solver of both targets: the catalog's, with a tally.
#include <vector>

#include "tally.hpp"

#define solution untallied
#include "../../../solvers/defense_game/max_heap.cpp"
#undef solution

static Tally tally;

int solution(int n, int k, const std::vector<int>& enemy) {
  tally.add(enemy.size());
  return untallied(n, k, enemy);
}
