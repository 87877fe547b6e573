// `generator SEED SIZE` prints the shuffled tickets of a random walk from ICN, one `FROM TO` a
// line. SIZE is the number of tickets, and is brought into the spec's range.
#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr std::size_t min_tickets = 2;
constexpr std::size_t max_tickets = 10'000;

// The standard fixes the engine's output but not that of its distributions or of std::shuffle, so
// neither is used: a seed gives the same input everywhere.
std::size_t below(std::mt19937_64& random, std::size_t bound) { return random() % bound; }

/// ICN and others. Few airports give repeated tickets and dead ends; many give long chains.
std::vector<std::string> draw_airports(std::mt19937_64& random, std::size_t tickets) {
  const std::size_t others = 1 + below(random, below(random, 2) == 0 ? 4 : tickets);
  std::vector<std::string> airports{"ICN"};
  while (airports.size() <= others) {
    std::string code(3, 'A');
    for (char& letter : code) letter = static_cast<char>('A' + below(random, 26));
    airports.push_back(code);
  }
  return airports;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: generator SEED SIZE\n";
    return 2;
  }
  std::mt19937_64 random(std::strtoull(argv[1], nullptr, 10));
  const auto count =
      std::clamp<std::size_t>(std::strtoull(argv[2], nullptr, 10), min_tickets, max_tickets);
  const auto airports = draw_airports(random, count);
  const bool may_stay = below(random, 8) == 0;

  std::vector<std::pair<std::size_t, std::size_t>> tickets;
  for (std::size_t here = 0; tickets.size() < count;) {
    const std::size_t next = below(random, airports.size());
    if (next == here && !may_stay) continue;
    tickets.emplace_back(here, next);
    std::swap(tickets.back(), tickets[below(random, tickets.size())]);
    here = next;
  }
  for (const auto& [from, to] : tickets) std::cout << airports[from] << ' ' << airports[to] << '\n';
  return 0;
}
