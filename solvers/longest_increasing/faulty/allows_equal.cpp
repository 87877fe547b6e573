// Fault: searches with upper_bound, which lets equal numbers extend a subsequence.
#include <algorithm>
#include <vector>

int solution(const std::vector<int>& nums) {
  std::vector<int> tails;
  for (const int number : nums) {
    const auto tail = std::upper_bound(tails.begin(), tails.end(), number);
    if (tail == tails.end()) {
      tails.push_back(number);
    } else {
      *tail = number;
    }
  }
  return static_cast<int>(tails.size());
}
