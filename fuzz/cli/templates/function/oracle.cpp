// Tries every pair. An oracle is slow and plainly right, and shares no logic with a solver.

#include <cstddef>
#include <vector>

long long solution(const std::vector<long long>& values, long long target) {
  long long pairs = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (values[i] + values[j] == target) ++pairs;
    }
  }
  return pairs;
}
