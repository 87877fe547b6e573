// Fault: when a cycle blocks some courses, returns the others and not an empty list.
#include <cstddef>
#include <vector>

std::vector<int> solution(int n, const std::vector<std::vector<int>>& prerequisites) {
  std::vector<std::vector<int>> unlocks(n);
  std::vector<int> missing(n);
  for (const auto& pair : prerequisites) {
    unlocks[pair[1]].push_back(pair[0]);
    ++missing[pair[0]];
  }
  std::vector<int> order;
  for (int course = 0; course < n; ++course) {
    if (missing[course] == 0) order.push_back(course);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const int course : unlocks[order[next]]) {
      if (--missing[course] == 0) order.push_back(course);
    }
  }
  return order;
}
