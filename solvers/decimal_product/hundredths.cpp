// Reads b as a whole number of hundredths. The product stays below 10^18, so 64 bits hold it.
#include <cassert>
#include <iostream>

int main() {
  long long a = 0;
  int whole = 0;
  char point = 0;
  int fraction = 0;
  std::cin >> a >> whole >> point >> fraction;
  assert(0 <= a && a <= 1'000'000'000'000'000 && whole < 10 && point == '.' && fraction < 100);
  std::cout << a * (whole * 100 + fraction) / 100 << '\n';
  return 0;
}
