// Always holds the meeting that ends first among those that can still start. O(n log n).
#include <algorithm>
#include <cassert>
#include <iostream>
#include <utility>
#include <vector>

int main() {
  int n = 0;
  std::cin >> n;
  assert(n >= 1);
  // Ordered by end and then by start, so a zero-length meeting follows those that end with it.
  std::vector<std::pair<int, int>> meetings(n);
  for (auto& [end, start] : meetings) std::cin >> start >> end;
  std::sort(meetings.begin(), meetings.end());
  int held = 0;
  int free_from = 0;
  for (const auto& [end, start] : meetings) {
    if (start < free_from) continue;
    ++held;
    free_from = end;
  }
  std::cout << held << '\n';
  return 0;
}
