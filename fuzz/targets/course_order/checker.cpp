// Accepts any order that respects the prerequisites, or an empty list where none exists.
#include <algorithm>
#include <utility>
#include <vector>

bool check(int n, const std::vector<std::vector<int>>& prerequisites,
           const std::vector<long long>& expected, const std::vector<long long>& actual) {
  if (expected.empty()) return actual.empty();
  if (std::cmp_not_equal(actual.size(), n)) return false;
  std::vector<int> position(n, -1);
  for (int i = 0; i < n; ++i) {
    const long long course = actual[i];
    if (course < 0 || course >= n || position[course] != -1) return false;
    position[course] = i;
  }
  return std::all_of(prerequisites.begin(), prerequisites.end(),
                     [&](const auto& pair) { return position[pair[1]] < position[pair[0]]; });
}
