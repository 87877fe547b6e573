// Fault: leaves the table's first column at zero, so deleting a prefix of the source is free.
#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string>
#include <vector>

int solution(const std::string& source, const std::string& target) {
  std::vector<int> row(target.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : source) {
    std::vector<int> next(row.size());
    for (std::size_t j = 1; j < row.size(); ++j) {
      next[j] =
          letter == target[j - 1] ? row[j - 1] : 1 + std::min({row[j - 1], row[j], next[j - 1]});
    }
    row = next;
  }
  return row.back();
}
