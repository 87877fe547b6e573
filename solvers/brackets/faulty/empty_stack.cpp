// Fault: reads the top of the stack without asking whether it is empty, which is out of bounds.
#include <string>
#include <vector>

bool solution(const std::string& s) {
  std::vector<char> owed;
  for (const char bracket : s) {
    switch (bracket) {
      case '(': owed.push_back(')'); break;
      case '[': owed.push_back(']'); break;
      case '{': owed.push_back('}'); break;
      default:
        if (owed.back() != bracket) return false;
        owed.pop_back();
    }
  }
  return owed.empty();
}
