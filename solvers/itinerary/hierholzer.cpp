// Hierholzer's algorithm: flies the first unused ticket until stuck, and writes the route from its
// end while backing up. O(tickets log tickets).
#include <algorithm>
#include <cassert>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

std::vector<std::string> solution(const std::vector<std::vector<std::string>>& tickets) {
  std::unordered_map<std::string_view, std::vector<std::string_view>> unused;
  for (const auto& ticket : tickets) {
    assert(ticket.size() == 2);
    unused[ticket[0]].emplace_back(ticket[1]);
  }
  for (auto& [from, destinations] : unused) {
    std::sort(destinations.begin(), destinations.end(), std::greater<>());
  }

  std::vector<std::string> route;
  route.reserve(tickets.size() + 1);
  std::vector<std::string_view> trail{"ICN"};
  while (!trail.empty()) {
    auto& destinations = unused[trail.back()];
    if (destinations.empty()) {
      route.emplace_back(trail.back());
      trail.pop_back();
    } else {
      trail.push_back(destinations.back());
      destinations.pop_back();
    }
  }
  assert(route.size() == tickets.size() + 1);
  std::reverse(route.begin(), route.end());
  return route;
}
