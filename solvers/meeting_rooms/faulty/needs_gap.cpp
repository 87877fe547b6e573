// Fault: refuses a meeting that starts at the moment when the last one ends.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

int main() {
  int n = 0;
  std::cin >> n;
  std::vector<std::pair<int, int>> meetings(n);
  for (auto& [end, start] : meetings) std::cin >> start >> end;
  std::sort(meetings.begin(), meetings.end());
  int held = 0;
  int busy_until = -1;
  for (const auto& [end, start] : meetings) {
    if (start <= busy_until) continue;
    ++held;
    busy_until = end;
  }
  std::cout << held << '\n';
  return 0;
}
