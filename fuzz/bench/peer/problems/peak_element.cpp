#include <algorithm>
#include <climits>

#include "../problem.hpp"

int solution(const peer::Row& nums);
int oracle(const peer::Row& nums);

namespace peer {

Input draw(Source& source) {
  Row nums = source.numbers({1, 100}, {INT_MIN, INT_MAX});
  nums.erase(std::unique(nums.begin(), nums.end()), nums.end());
  return {.items = nums};
}

std::string answer(Party party, const Input& input) {
  const auto call = party == Party::Solver ? solution : oracle;
  // Any peak is right, so what is compared is whether the index is one.
  const Row& nums = input.items;
  const int last = static_cast<int>(nums.size()) - 1;
  const int at = call(nums);
  const bool is_peak = 0 <= at && at <= last && (at == 0 || nums[at - 1] < nums[at]) &&
                       (at == last || nums[at + 1] < nums[at]);
  return is_peak ? "peak" : "no peak";
}

}  // namespace peer
