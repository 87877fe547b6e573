// Tries every subset of the meetings, and tests each pair in it. O(2^n n^2).
#include <algorithm>
#include <bit>
#include <cassert>
#include <iostream>
#include <vector>

namespace {

struct Meeting {
  int start;
  int end;
};

bool fits_one_room(const std::vector<Meeting>& meetings, unsigned subset) {
  for (unsigned i = 0; i < meetings.size(); ++i) {
    if ((subset >> i & 1) == 0) continue;
    for (unsigned j = 0; j < i; ++j) {
      if ((subset >> j & 1) == 0) continue;
      const bool apart =
          meetings[i].end <= meetings[j].start || meetings[j].end <= meetings[i].start;
      if (!apart) return false;
    }
  }
  return true;
}

}  // namespace

int main() {
  int n = 0;
  std::cin >> n;
  assert(1 <= n && n < 32);
  std::vector<Meeting> meetings(n);
  for (auto& meeting : meetings) std::cin >> meeting.start >> meeting.end;
  int best = 0;
  for (unsigned subset = 0; subset < 1U << n; ++subset) {
    if (fits_one_room(meetings, subset)) best = std::max(best, std::popcount(subset));
  }
  std::cout << best << '\n';
  return 0;
}
