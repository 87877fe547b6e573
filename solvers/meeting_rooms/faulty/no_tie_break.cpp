// Fault: sorts by end alone, so a zero-length meeting can shut out one that ends with it.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

int main() {
  int n = 0;
  std::cin >> n;
  std::vector<std::pair<int, int>> meetings(n);
  for (auto& [start, end] : meetings) std::cin >> start >> end;
  std::stable_sort(meetings.begin(), meetings.end(),
                   [](const auto& a, const auto& b) { return a.second < b.second; });
  int held = 0;
  int free_from = 0;
  for (const auto& [start, end] : meetings) {
    if (start < free_from) continue;
    ++held;
    free_from = end;
  }
  std::cout << held << '\n';
  return 0;
}
