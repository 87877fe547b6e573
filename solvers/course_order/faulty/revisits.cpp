// Fault: right, but searches on through courses that are already placed, and so walks every chain
// of prerequisites. Exponential time.
#include <vector>

namespace {

struct Search {
  std::vector<std::vector<int>> needs;
  std::vector<char> on_path;
  std::vector<char> placed;
  std::vector<int> order;

  bool visit(int course) {
    if (on_path[course]) return false;
    on_path[course] = true;
    for (const int needed : needs[course]) {
      if (!visit(needed)) return false;
    }
    on_path[course] = false;
    if (!placed[course]) order.push_back(course);
    placed[course] = true;
    return true;
  }
};

}  // namespace

std::vector<int> solution(int n, const std::vector<std::vector<int>>& prerequisites) {
  Search search{std::vector<std::vector<int>>(n), std::vector<char>(n), std::vector<char>(n), {}};
  for (const auto& pair : prerequisites) search.needs[pair[0]].push_back(pair[1]);
  for (int course = 0; course < n; ++course) {
    if (!search.visit(course)) return {};
  }
  return search.order;
}
