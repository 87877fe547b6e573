// Fault: climbs on when one vertex is an ancestor of the other, and answers with its parent.
#include <array>
#include <cstddef>
#include <iostream>
#include <utility>
#include <vector>

namespace {

constexpr int levels = 17;

using Neighbours = std::vector<std::vector<int>>;

class Ancestors {
 public:
  explicit Ancestors(const Neighbours& neighbours)
      : depth_(neighbours.size()), jump_(neighbours.size()) {
    std::vector<int> queue{1};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const int vertex = queue[next];
      for (int level = 1; level < levels; ++level) {
        jump_[vertex][level] = jump_[jump_[vertex][level - 1]][level - 1];
      }
      for (const int child : neighbours[vertex]) {
        if (child == jump_[vertex][0]) continue;
        jump_[child][0] = vertex;
        depth_[child] = depth_[vertex] + 1;
        queue.push_back(child);
      }
    }
  }

  int lowest_common(int u, int v) const {
    if (depth_[u] < depth_[v]) std::swap(u, v);
    const int lead = depth_[u] - depth_[v];
    for (int level = 0; level < levels; ++level) {
      if ((lead >> level & 1) != 0) u = jump_[u][level];
    }
    for (int level = levels - 1; level >= 0; --level) {
      if (jump_[u][level] == jump_[v][level]) continue;
      u = jump_[u][level];
      v = jump_[v][level];
    }
    return jump_[u][0];
  }

 private:
  std::vector<int> depth_;
  std::vector<std::array<int, levels>> jump_;
};

}  // namespace

int main() {
  std::cin.tie(nullptr);
  int n = 0;
  std::cin >> n;
  Neighbours neighbours(n + 1);
  int u = 0;
  int v = 0;
  for (int edge = 1; edge < n; ++edge) {
    std::cin >> u >> v;
    neighbours[u].push_back(v);
    neighbours[v].push_back(u);
  }
  const Ancestors ancestors(neighbours);
  int q = 0;
  std::cin >> q;
  for (int query = 0; query < q; ++query) {
    std::cin >> u >> v;
    std::cout << ancestors.lowest_common(u, v) << '\n';
  }
  return 0;
}
