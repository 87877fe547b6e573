#include "../problem.hpp"

bool solution(const std::string& s);
bool oracle(const std::string& s);

namespace peer {

Input draw(Source& source) { return {.items = source.numbers({1, 200}, {0, 5})}; }

std::string answer(Party party, const Input& input) {
  const auto call = party == Party::Solver ? solution : oracle;
  std::string text;
  for (const int letter : input.items) text += "()[]{}"[letter];
  return call(text) ? "true" : "false";
}

}  // namespace peer
