// Keeps a stack of the closing brackets that are still owed. O(length).
#include <boost/container/small_vector.hpp>
#include <cassert>
#include <string>

bool solution(const std::string& s) {
  assert(!s.empty());
  boost::container::small_vector<char, 64> owed;
  for (const char bracket : s) {
    switch (bracket) {
      case '(': owed.push_back(')'); break;
      case '[': owed.push_back(']'); break;
      case '{': owed.push_back('}'); break;
      default:
        if (owed.empty() || owed.back() != bracket) return false;
        owed.pop_back();
    }
  }
  return owed.empty();
}
