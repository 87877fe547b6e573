// Takes the first course that is ready, and then looks at every prerequisite afresh.
// O(n (n + prerequisites)).
#include <algorithm>
#include <cassert>
#include <vector>

std::vector<int> solution(int n, const std::vector<std::vector<int>>& prerequisites) {
  assert(n >= 1);
  std::vector<int> order;
  std::vector<bool> taken(n);
  std::vector<bool> ruled_out;
  for (int step = 0; step < n; ++step) {
    ruled_out = taken;
    for (const auto& pair : prerequisites) {
      if (!taken[pair[1]]) ruled_out[pair[0]] = true;
    }
    const auto ready = std::find(ruled_out.begin(), ruled_out.end(), false);
    if (ready == ruled_out.end()) return {};
    order.push_back(static_cast<int>(ready - ruled_out.begin()));
    taken[order.back()] = true;
  }
  return order;
}
