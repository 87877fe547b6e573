// Fault: truncates a double times 100 to get hundredths, but 4.60 * 100 is 459.99999999999994.
#include <iostream>

int main() {
  long long a = 0;
  double b = 0;
  std::cin >> a >> b;
  const auto hundredths = static_cast<long long>(b * 100);
  std::cout << a * hundredths / 100 << '\n';
  return 0;
}
