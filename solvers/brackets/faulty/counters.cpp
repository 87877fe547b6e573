// Fault: counts each kind of bracket apart, which loses the nesting between kinds.
#include <string>

bool solution(const std::string& s) {
  int round = 0;
  int square = 0;
  int curly = 0;
  for (const char bracket : s) {
    round += (bracket == '(') - (bracket == ')');
    square += (bracket == '[') - (bracket == ']');
    curly += (bracket == '{') - (bracket == '}');
    if (round < 0 || square < 0 || curly < 0) return false;
  }
  return round == 0 && square == 0 && curly == 0;
}
