#include "../problem.hpp"

int solution(int n, int k, const peer::Row& enemy);
int oracle(int n, int k, const peer::Row& enemy);

namespace peer {

Input draw(Source& source) {
  return {.head = {source.number({1, 1'000'000'000}), source.number({1, 500'000})},
          .items = source.numbers({1, 12}, {1, 1'000'000})};
}

std::string answer(Party party, const Input& input) {
  const auto call = party == Party::Solver ? solution : oracle;
  return std::to_string(call(input.head[0], input.head[1], input.items));
}

}  // namespace peer
