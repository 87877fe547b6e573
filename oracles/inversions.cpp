// Looks at every pair of positions. O(n^2).
#include <cassert>
#include <iostream>
#include <vector>

int main() {
  int tests = 0;
  std::cin >> tests;
  std::vector<int> p;
  for (int test = 0; test < tests; ++test) {
    int n = 0;
    std::cin >> n;
    assert(n >= 1);
    p.resize(n);
    for (int& value : p) std::cin >> value;
    long long inversions = 0;
    for (int i = 0; i < n; ++i) {
      for (int j = i + 1; j < n; ++j) {
        if (p[i] > p[j]) ++inversions;
      }
    }
    std::cout << inversions << '\n';
  }
  return 0;
}
