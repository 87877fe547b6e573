#include "../problem.hpp"

long long solution(int n, const peer::Rows& edges);
long long oracle(int n, const peer::Rows& edges);

namespace peer {

Input draw(Source& source) {
  constexpr Range weight = {1, 1'000'000'000};
  const int n = source.number({1, 7});
  Input input = {.head = {n}};
  input.rows = source.rows({0, 11 - n}, [&source, n, weight] {
    return Row{source.number({0, n - 1}), source.number({0, n - 1}), source.number(weight)};
  });
  // A tree keeps the graph connected.
  for (int v = 1; v < n; ++v)
    input.rows.push_back({source.number({0, v - 1}), v, source.number(weight)});
  return input;
}

std::string answer(Party party, const Input& input) {
  const auto call = party == Party::Solver ? solution : oracle;
  return std::to_string(call(input.head[0], input.rows));
}

}  // namespace peer
