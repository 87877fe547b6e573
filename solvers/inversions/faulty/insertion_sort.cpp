// Fault: right, but counts the swaps of an insertion sort, one for each inversion. O(n^2).
#include <iostream>
#include <utility>
#include <vector>

int main() {
  int tests = 0;
  std::cin >> tests;
  for (int test = 0; test < tests; ++test) {
    int n = 0;
    std::cin >> n;
    std::vector<int> p(n);
    for (int& value : p) std::cin >> value;
    long long inversions = 0;
    for (int i = 1; i < n; ++i) {
      for (int j = i; j > 0 && p[j - 1] > p[j]; --j) {
        std::swap(p[j - 1], p[j]);
        ++inversions;
      }
    }
    std::cout << inversions << '\n';
  }
  return 0;
}
