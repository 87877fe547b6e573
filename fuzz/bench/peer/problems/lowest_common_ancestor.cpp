#include <numeric>
#include <utility>

#include "../program.hpp"

namespace peer {

/// The rows are the edges, and then the queries.
Input draw(Source& source) {
  const int n = source.number({2, 30});
  Row label(n + 1);
  std::iota(label.begin(), label.end(), 0);
  for (int v = 2; v <= n; ++v) std::swap(label[v], label[v - source.number({0, v - 1})]);
  Input input;
  for (int v = 2; v <= n; ++v) input.rows.push_back({label[source.number({1, v - 1})], label[v]});
  const Rows queries =
      source.rows({1, 30}, [&source, n] { return source.numbers({2, 2}, {1, n}); });
  input.head = {n, static_cast<int>(queries.size())};
  input.rows.insert(input.rows.end(), queries.begin(), queries.end());
  return input;
}

std::string answer(Party party, const Input& input) {
  const int n = input.head[0];
  std::string text = line_of({n});
  int lines = 0;
  for (const Row& row : input.rows) {
    text += line_of(row);
    if (++lines == n - 1) text += line_of({input.head[1]});
  }
  return run_program(party, text);
}

}  // namespace peer
