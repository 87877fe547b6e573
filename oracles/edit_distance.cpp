// Tries every edit at the front of the words. O(3^(total length)).
#include <algorithm>
#include <string>
#include <string_view>

namespace {

int fewest_edits(std::string_view source, std::string_view target) {
  if (source.empty()) return static_cast<int>(target.size());
  if (target.empty()) return static_cast<int>(source.size());
  const int deleting = 1 + fewest_edits(source.substr(1), target);
  const int inserting = 1 + fewest_edits(source, target.substr(1));
  const int pairing =
      (source[0] == target[0] ? 0 : 1) + fewest_edits(source.substr(1), target.substr(1));
  return std::min({deleting, inserting, pairing});
}

}  // namespace

int solution(const std::string& source, const std::string& target) {
  return fewest_edits(source, target);
}
