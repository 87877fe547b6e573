// Marks the path from u to the root, and climbs from v to the first mark. O(n (n + q)).
#include <cassert>
#include <iostream>
#include <utility>
#include <vector>

int main() {
  int n = 0;
  std::cin >> n;
  assert(n >= 2);
  std::vector<std::pair<int, int>> edges(n - 1);
  for (auto& [a, b] : edges) std::cin >> a >> b;

  // Each pass over the edges hangs at least one more vertex below the root, whose parent is 0.
  constexpr int unknown = -1;
  std::vector<int> parent(n + 1, unknown);
  parent[1] = 0;
  for (int pass = 1; pass < n; ++pass) {
    for (const auto& [a, b] : edges) {
      if (parent[a] != unknown && parent[b] == unknown) parent[b] = a;
      if (parent[b] != unknown && parent[a] == unknown) parent[a] = b;
    }
  }

  int q = 0;
  std::cin >> q;
  std::vector<bool> marked;
  for (int query = 0; query < q; ++query) {
    int u = 0;
    int v = 0;
    std::cin >> u >> v;
    marked.assign(n + 1, false);
    for (; u != 0; u = parent[u]) marked[u] = true;
    while (!marked[v]) v = parent[v];
    std::cout << v << '\n';
  }
  return 0;
}
