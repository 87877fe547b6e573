// Multiplies digit by digit, as on paper, and drops the two digits after the point.
#include <array>
#include <cassert>
#include <cstddef>
#include <iostream>
#include <string>

int main() {
  std::string a;
  std::string b;
  std::cin >> a >> b;
  assert(!a.empty() && a.size() <= 16 && b.size() == 4 && b[1] == '.');
  b.erase(1, 1);

  std::array<int, 20> digits{};  // The least significant comes first.
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      digits[i + j] += (a[a.size() - 1 - i] - '0') * (b[b.size() - 1 - j] - '0');
    }
  }
  for (std::size_t i = 0; i + 1 < digits.size(); ++i) {
    digits[i + 1] += digits[i] / 10;
    digits[i] %= 10;
  }

  std::size_t top = digits.size() - 1;
  while (top > 2 && digits[top] == 0) --top;
  for (std::size_t i = top; i >= 2; --i) std::cout << digits[i];
  std::cout << '\n';
  return 0;
}
