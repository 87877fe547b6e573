// Reads tickets on stdin, one `FROM TO` a line. Exits 0 if one route from ICN can use them all, and
// otherwise 1 with the reason on stderr.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace {

constexpr std::size_t min_tickets = 2;
constexpr std::size_t max_tickets = 10'000;

struct Airport {
  std::vector<std::string> destinations;
  std::size_t arrivals = 0;
};

bool is_code(const std::string& word) {
  return word.size() == 3 &&
         std::all_of(word.begin(), word.end(), [](char c) { return 'A' <= c && c <= 'Z'; });
}

int refuse(const std::string& reason) {
  std::cerr << reason << '\n';
  return 1;
}

std::set<std::string> reachable_from_icn(const std::map<std::string, Airport>& airports) {
  std::set<std::string> reached{"ICN"};
  std::vector<std::string> pending{"ICN"};
  while (!pending.empty()) {
    const Airport& airport = airports.at(pending.back());
    pending.pop_back();
    for (const auto& code : airport.destinations) {
      if (reached.insert(code).second) pending.push_back(code);
    }
  }
  return reached;
}

}  // namespace

int main() {
  std::map<std::string, Airport> airports;
  std::size_t tickets = 0;
  for (std::string from, to; std::cin >> from; ++tickets) {
    if (!(std::cin >> to)) return refuse("the last ticket has no destination");
    if (!is_code(from)) return refuse(from + " is not three capital letters");
    if (!is_code(to)) return refuse(to + " is not three capital letters");
    airports[from].destinations.push_back(to);
    ++airports[to].arrivals;
  }
  if (tickets < min_tickets || tickets > max_tickets) {
    return refuse("there must be 2 to 10,000 tickets, not " + std::to_string(tickets));
  }

  // Euler's condition. With the start counted as an arrival, arrivals exceed departures by one in
  // all, so if no airport falls short then exactly one is left to end the route.
  ++airports["ICN"].arrivals;
  const auto reached = reachable_from_icn(airports);
  for (const auto& [code, airport] : airports) {
    if (!reached.contains(code)) return refuse("no route from ICN reaches " + code);
    if (airport.destinations.size() > airport.arrivals) {
      return refuse("more tickets leave " + code + " than a route from ICN can use");
    }
  }
  return 0;
}
