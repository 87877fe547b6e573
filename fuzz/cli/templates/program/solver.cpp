// Counts the partners of each value among those before it.

#include <iostream>
#include <map>

int main() {
  int n = 0;
  long long target = 0;
  std::cin >> n >> target;

  std::map<long long, int> seen;
  long long pairs = 0;
  for (int i = 0; i < n; ++i) {
    long long value = 0;
    std::cin >> value;
    pairs += seen[target - value];
    ++seen[value];
  }
  std::cout << pairs << '\n';
}
