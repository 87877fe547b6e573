// Tries every pair. An oracle is slow and plainly right, and shares no logic with a solver.

#include <iostream>
#include <vector>

int main() {
  int n = 0;
  long long target = 0;
  std::cin >> n >> target;
  std::vector<long long> values(n);
  for (long long& value : values) std::cin >> value;

  long long pairs = 0;
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < i; ++j) {
      if (values[i] + values[j] == target) ++pairs;
    }
  }
  std::cout << pairs << '\n';
}
