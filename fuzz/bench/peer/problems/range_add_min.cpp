#include <utility>

#include "../program.hpp"

namespace peer {

/// A row is 0, l, r for a minimum, and 1, l, r, v for an addition.
Input draw(Source& source) {
  static constexpr Range value = {-1'000'000'000, 1'000'000'000};
  Input input = {.items = source.numbers({1, 30}, value)};
  const int n = static_cast<int>(input.items.size());
  input.rows = source.rows({1, 30}, [&source, n] {
    Row query = {source.number({0, 1}), source.number({1, n}), source.number({1, n})};
    if (query[1] > query[2]) std::swap(query[1], query[2]);
    if (query[0] == 1) query.push_back(source.number(value));
    return query;
  });
  input.head = {n, static_cast<int>(input.rows.size())};
  return input;
}

std::string answer(Party party, const Input& input) {
  std::string text = line_of(input.head) + line_of(input.items);
  for (const Row& query : input.rows) {
    text += query[0] == 1 ? "add " : "min ";
    text += line_of(Row(query.begin() + 1, query.end()));
  }
  return run_program(party, text);
}

}  // namespace peer
