#include "../problem.hpp"

int solution(const peer::Rows& board);
int oracle(const peer::Rows& board);

namespace peer {

Input draw(Source& source) {
  const int width = source.number({1, 8});
  return {.rows = source.rows({1, 8},
                              [&source, width] { return source.numbers({width, width}, {0, 1}); })};
}

std::string answer(Party party, const Input& input) {
  const auto call = party == Party::Solver ? solution : oracle;
  return std::to_string(call(input.rows));
}

}  // namespace peer
