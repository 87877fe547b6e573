// The solver of both targets: the catalog's, with a tally.
#include <vector>

#include "tally.hpp"

#define solution untallied
#include "../../../solvers/bandage/gaps.cpp"
#undef solution

static Tally tally;

int solution(const std::vector<int>& bandage, int health,
             const std::vector<std::vector<int>>& attacks) {
  tally.add(attacks.size());
  return untallied(bandage, health, attacks);
}
