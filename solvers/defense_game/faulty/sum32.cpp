// Fault: sums a prefix in 32 bits (`0` for `0LL`), which takes over 2,000 rounds to overflow.
#include <algorithm>
#include <numeric>
#include <vector>

int solution(int n, int k, const std::vector<int>& enemy) {
  int high = static_cast<int>(enemy.size());
  int low = std::min(k, high);
  while (low < high) {
    const int length = low + (high - low + 1) / 2;
    std::vector<int> prefix(enemy.begin(), enemy.begin() + length);
    std::nth_element(prefix.begin(), prefix.end() - k, prefix.end());
    if (std::accumulate(prefix.begin(), prefix.end() - k, 0) <= n) {
      low = length;
    } else {
      high = length - 1;
    }
  }
  return low;
}
