// Counts the greater values before each one with a Fenwick tree. O(n log n).
#include <cassert>
#include <iostream>
#include <vector>

int main() {
  std::cin.tie(nullptr);
  int tests = 0;
  std::cin >> tests;
  // Mirrored: a query climbs to sum the values above it, and an update descends.
  std::vector<int> tree;
  for (int test = 0; test < tests; ++test) {
    int n = 0;
    std::cin >> n;
    tree.assign(n + 1, 0);
    long long inversions = 0;
    for (int i = 0; i < n; ++i) {
      int value = 0;
      std::cin >> value;
      assert(1 <= value && value <= n);
      for (int node = value + 1; node <= n; node += node & -node) inversions += tree[node];
      for (int node = value; node > 0; node -= node & -node) ++tree[node];
    }
    std::cout << inversions << '\n';
  }
  return 0;
}
