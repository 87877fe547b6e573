// Settles each calm gap between two attacks at once. O(attacks).
#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <cassert>
#include <cstddef>
#include <vector>

namespace {

constexpr std::size_t max_attacks = 100;

/// A run of calm seconds, and the attack that ends it.
struct Gap {
  int seconds;
  int damage;
};

using Gaps = boost::container::static_vector<Gap, max_attacks>;

Gaps gaps_before(const std::vector<std::vector<int>>& attacks) {
  Gaps gaps;
  int previous = 0;
  for (const auto& attack : attacks) {
    assert(attack.size() == 2 && attack[0] > previous);
    gaps.push_back({attack[0] - previous - 1, attack[1]});
    previous = attack[0];
  }
  return gaps;
}

}  // namespace

int solution(const std::vector<int>& bandage, int health,
             const std::vector<std::vector<int>>& attacks) {
  assert(bandage.size() == 3 && bandage[0] >= 1 && attacks.size() <= max_attacks);
  const int streak = bandage[0];
  const int per_second = bandage[1];
  const int bonus = bandage[2];
  int current = health;
  for (const auto& [seconds, damage] : gaps_before(attacks)) {
    // Health only rises in a gap, so one cap at its end does the work of a cap in every second.
    current = std::min(health, current + seconds * per_second + seconds / streak * bonus) - damage;
    if (current <= 0) return -1;
  }
  return current;
}
