// Fault: has the exact product in hundredths, but divides it as a double, which keeps only 53 bits.
#include <cmath>
#include <iostream>

int main() {
  long long a = 0;
  double b = 0;
  std::cin >> a >> b;
  const long long hundredths = std::llround(b * 100);
  std::cout << static_cast<long long>(std::floor(a * hundredths / 100.0)) << '\n';
  return 0;
}
