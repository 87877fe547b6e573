// Fault: the binary search stops one short, and so leaves out clearing every round.
#include <algorithm>
#include <numeric>
#include <vector>

int solution(int n, int k, const std::vector<int>& enemy) {
  const int rounds = static_cast<int>(enemy.size());
  if (k >= rounds) return rounds;
  int low = k;
  int high = rounds - 1;
  while (low < high) {
    const int length = low + (high - low + 1) / 2;
    std::vector<int> prefix(enemy.begin(), enemy.begin() + length);
    std::nth_element(prefix.begin(), prefix.end() - k, prefix.end());
    if (std::accumulate(prefix.begin(), prefix.end() - k, 0LL) <= n) {
      low = length;
    } else {
      high = length - 1;
    }
  }
  return low;
}
