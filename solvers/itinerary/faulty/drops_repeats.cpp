// Fault: keeps each airport's tickets in a set, which loses repeated tickets.
#include <map>
#include <set>
#include <string>
#include <vector>

std::vector<std::string> solution(const std::vector<std::vector<std::string>>& tickets) {
  std::map<std::string, std::set<std::string>> unused;
  for (const auto& ticket : tickets) unused[ticket[0]].insert(ticket[1]);
  std::vector<std::string> backwards;
  std::vector<std::string> trail{"ICN"};
  while (!trail.empty()) {
    auto& destinations = unused[trail.back()];
    if (destinations.empty()) {
      backwards.push_back(trail.back());
      trail.pop_back();
    } else {
      trail.push_back(*destinations.begin());
      destinations.erase(destinations.begin());
    }
  }
  return {backwards.rbegin(), backwards.rend()};
}
