// Walks over the whole range of each query. O(n q).
#include <algorithm>
#include <cassert>
#include <iostream>
#include <string>
#include <vector>

int main() {
  int n = 0;
  int q = 0;
  std::cin >> n >> q;
  std::vector<long long> a(n);
  for (auto& value : a) std::cin >> value;
  for (int query = 0; query < q; ++query) {
    std::string kind;
    int l = 0;
    int r = 0;
    std::cin >> kind >> l >> r;
    assert(1 <= l && l <= r && r <= n);
    if (kind == "add") {
      long long v = 0;
      std::cin >> v;
      for (int i = l - 1; i < r; ++i) a[i] += v;
    } else {
      std::cout << *std::min_element(a.begin() + l - 1, a.begin() + r) << '\n';
    }
  }
  return 0;
}
