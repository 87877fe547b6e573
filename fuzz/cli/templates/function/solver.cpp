// Counts the partners of each value among those before it.

#include <map>
#include <vector>

long long solution(const std::vector<long long>& values, long long target) {
  std::map<long long, int> seen;
  long long pairs = 0;
  for (const long long value : values) {
    pairs += seen[target - value];
    ++seen[value];
  }
  return pairs;
}
