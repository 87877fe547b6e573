// Kahn's algorithm: counts each course's missing prerequisites, and takes it when none is left.
// O(n + prerequisites).
#include <boost/container/small_vector.hpp>
#include <cassert>
#include <cstddef>
#include <vector>

std::vector<int> solution(int n, const std::vector<std::vector<int>>& prerequisites) {
  assert(n >= 1);
  std::vector<boost::container::small_vector<int, 4>> unlocks(n);
  std::vector<int> missing(n);
  for (const auto& pair : prerequisites) {
    assert(pair.size() == 2);
    unlocks[pair[1]].push_back(pair[0]);
    ++missing[pair[0]];
  }

  std::vector<int> order;  // Also the queue: the courses from `next` on are still to be handled.
  order.reserve(n);
  for (int course = 0; course < n; ++course) {
    if (missing[course] == 0) order.push_back(course);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const int course : unlocks[order[next]]) {
      if (--missing[course] == 0) order.push_back(course);
    }
  }
  if (order.size() < missing.size()) order.clear();
  return order;
}
