// Fault: subtracts the longest common subsequence from the longer word's length, as if the letters
// outside it always lined up for replacement.
#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

int solution(const std::string& source, const std::string& target) {
  std::vector<int> row(target.size() + 1);
  for (const char letter : source) {
    std::vector<int> next(row.size());
    for (std::size_t j = 1; j < row.size(); ++j) {
      next[j] = letter == target[j - 1] ? row[j - 1] + 1 : std::max(row[j], next[j - 1]);
    }
    row = next;
  }
  return static_cast<int>(std::max(source.size(), target.size())) - row.back();
}
