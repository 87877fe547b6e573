// Fault: right, but its quicksort takes the first edge as the pivot, which is quadratic when the
// weights are sorted or equal.
#include <numeric>
#include <utility>
#include <vector>

namespace {

struct Edge {
  int u;
  int v;
  int weight;
};

void quicksort(std::vector<Edge>& edges, int begin, int end) {
  while (end - begin > 1) {
    int split = begin;
    for (int i = begin + 1; i < end; ++i) {
      if (edges[i].weight < edges[begin].weight) std::swap(edges[++split], edges[i]);
    }
    std::swap(edges[begin], edges[split]);
    // Recursing into the smaller side keeps the stack shallow.
    if (split - begin < end - split) {
      quicksort(edges, begin, split);
      begin = split + 1;
    } else {
      quicksort(edges, split + 1, end);
      end = split;
    }
  }
}

int find_root(std::vector<int>& parent, int vertex) {
  while (parent[vertex] != vertex) {
    parent[vertex] = parent[parent[vertex]];
    vertex = parent[vertex];
  }
  return vertex;
}

}  // namespace

long long solution(int n, const std::vector<std::vector<int>>& edges) {
  std::vector<Edge> sorted;
  sorted.reserve(edges.size());
  for (const auto& edge : edges) {
    sorted.push_back({edge[0], edge[1], edge[2]});
  }
  quicksort(sorted, 0, static_cast<int>(sorted.size()));

  std::vector<int> parent(n);
  std::iota(parent.begin(), parent.end(), 0);
  long long total = 0;
  for (const auto& [u, v, weight] : sorted) {
    const int u_root = find_root(parent, u);
    const int v_root = find_root(parent, v);
    if (u_root == v_root) continue;
    parent[u_root] = v_root;
    total += weight;
  }
  return total;
}
