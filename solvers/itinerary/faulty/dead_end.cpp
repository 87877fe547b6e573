// Fault: always flies the alphabetically first ticket, even into a dead end with tickets left.
#include <map>
#include <set>
#include <string>
#include <vector>

std::vector<std::string> solution(const std::vector<std::vector<std::string>>& tickets) {
  std::map<std::string, std::multiset<std::string>> unused;
  for (const auto& ticket : tickets) unused[ticket[0]].insert(ticket[1]);
  std::vector<std::string> route{"ICN"};
  while (!unused[route.back()].empty()) {
    auto& destinations = unused[route.back()];
    route.push_back(*destinations.begin());
    destinations.erase(destinations.begin());
  }
  return route;
}
