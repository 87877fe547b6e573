// Builds every increasing subsequence. O(2^length).
#include <algorithm>
#include <cassert>
#include <cstddef>
#include <vector>

namespace {

int longest_from(const std::vector<int>& nums, std::size_t first) {
  int best = 1;
  for (std::size_t next = first + 1; next < nums.size(); ++next) {
    if (nums[next] > nums[first]) best = std::max(best, 1 + longest_from(nums, next));
  }
  return best;
}

}  // namespace

int solution(const std::vector<int>& nums) {
  assert(!nums.empty());
  int best = 0;
  for (std::size_t first = 0; first < nums.size(); ++first) {
    best = std::max(best, longest_from(nums, first));
  }
  return best;
}
