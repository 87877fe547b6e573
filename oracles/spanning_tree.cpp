// Tries every subset of n - 1 edges, and keeps the lightest that reaches every vertex.
// O(2^edges n edges).
#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>
#include <vector>

namespace {

bool spans(int n, const std::vector<std::vector<int>>& edges, unsigned subset) {
  unsigned reached = 1;
  for (int round = 1; round < n; ++round) {
    for (unsigned i = 0; i < edges.size(); ++i) {
      const unsigned ends = 1U << edges[i][0] | 1U << edges[i][1];
      if ((subset >> i & 1) != 0 && (reached & ends) != 0) reached |= ends;
    }
  }
  return std::popcount(reached) == n;
}

}  // namespace

long long solution(int n, const std::vector<std::vector<int>>& edges) {
  assert(1 <= n && n <= 32 && edges.size() < 32);
  long long best = std::numeric_limits<long long>::max();
  for (unsigned subset = 0; subset < 1U << edges.size(); ++subset) {
    if (std::popcount(subset) != n - 1 || !spans(n, edges, subset)) continue;
    long long weight = 0;
    for (unsigned i = 0; i < edges.size(); ++i) {
      if ((subset >> i & 1) != 0) weight += edges[i][2];
    }
    best = std::min(best, weight);
  }
  return best;
}
