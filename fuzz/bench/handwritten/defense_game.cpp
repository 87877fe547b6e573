#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "limits.hpp"

int solution(int n, int k, const std::vector<int>& enemy);
int oracle(int n, int k, const std::vector<int>& enemy);

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider bytes(data, size);
  const auto up_to = [&](int most) {
    return bytes.ConsumeIntegralInRange(1, std::min(most, greatest_value));
  };
  std::vector<int> enemy(bytes.ConsumeIntegralInRange(1, std::min(12, most_items)));
  const int n = up_to(1'000'000'000);
  const int k = up_to(500'000);
  for (int& round : enemy) round = up_to(1'000'000);
  if (solution(n, k, enemy) != oracle(n, k, enemy)) std::abort();
  return 0;
}
