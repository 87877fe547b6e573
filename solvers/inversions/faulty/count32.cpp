// Fault: counts in 32 bits, which takes a permutation of over 65,536 values to overflow.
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
    tree.assign(n + 1, 0);
    int inversions = 0;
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
