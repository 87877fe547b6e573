// Erases adjacent matching pairs until none is left. O(length^2).
#include <algorithm>
#include <cassert>
#include <string>

bool solution(const std::string& s) {
  assert(!s.empty());
  std::string rest = s;
  while (true) {
    const auto pair = std::min({rest.find("()"), rest.find("[]"), rest.find("{}")});
    if (pair == std::string::npos) return rest.empty();
    rest.erase(pair, 2);
  }
}
