#include <algorithm>

#include "../problem.hpp"

int solution(const peer::Row& bandage, int health, const peer::Rows& attacks);
int oracle(const peer::Row& bandage, int health, const peer::Rows& attacks);

namespace peer {

Input draw(Source& source) {
  Input input = {.head = {source.number({1, 1000})}, .items = source.numbers({3, 3}, {1, 100})};
  Rows& attacks = input.rows;
  attacks =
      source.rows({1, 100}, [&] { return Row{source.number({1, 1000}), source.number({1, 100})}; });
  std::sort(attacks.begin(), attacks.end());
  const auto same_time = [](const Row& a, const Row& b) { return a[0] == b[0]; };
  attacks.erase(std::unique(attacks.begin(), attacks.end(), same_time), attacks.end());
  return input;
}

std::string answer(Party party, const Input& input) {
  const auto call = party == Party::Solver ? solution : oracle;
  return std::to_string(call(input.items, input.head[0], input.rows));
}

}  // namespace peer
