// Backtracks over the tickets in alphabetical order, so the first whole route is the answer.
// O(tickets!).
#include <algorithm>
#include <cassert>
#include <cstddef>
#include <string>
#include <vector>

namespace {

using Tickets = std::vector<std::vector<std::string>>;

bool complete(const Tickets& tickets, std::vector<bool>& used, std::vector<std::string>& route) {
  if (route.size() == tickets.size() + 1) return true;
  for (std::size_t i = 0; i < tickets.size(); ++i) {
    if (used[i] || tickets[i][0] != route.back()) continue;
    used[i] = true;
    route.push_back(tickets[i][1]);
    if (complete(tickets, used, route)) return true;
    route.pop_back();
    used[i] = false;
  }
  return false;
}

}  // namespace

std::vector<std::string> solution(const std::vector<std::vector<std::string>>& tickets) {
  Tickets sorted = tickets;
  std::sort(sorted.begin(), sorted.end());
  std::vector<bool> used(tickets.size());
  std::vector<std::string> route{"ICN"};
  [[maybe_unused]] const bool found = complete(sorted, used, route);
  assert(found);
  return route;
}
