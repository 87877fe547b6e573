// Fault: resizes the tree for each test but does not clear it, so earlier tests still count.
#include <iostream>
#include <vector>

int main() {
  std::cin.tie(nullptr);
  int tests = 0;
  std::cin >> tests;
  std::vector<int> tree;
  for (int test = 0; test < tests; ++test) {
    int n = 0;
    std::cin >> n;
    tree.resize(n + 1);
    long long inversions = 0;
    for (int i = 0; i < n; ++i) {
      int value = 0;
      std::cin >> value;
      for (int node = value + 1; node <= n; node += node & -node) inversions += tree[node];
      for (int node = value; node > 0; node -= node & -node) ++tree[node];
    }
    std::cout << inversions << '\n';
  }
  return 0;
}
