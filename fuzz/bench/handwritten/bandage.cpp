#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "limits.hpp"

using Attacks = std::vector<std::vector<int>>;
int solution(const std::vector<int>& bandage, int health, const Attacks& attacks);
int oracle(const std::vector<int>& bandage, int health, const Attacks& attacks);

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider bytes(data, size);
  const auto up_to = [&](int most) {
    return bytes.ConsumeIntegralInRange(1, std::min(most, greatest_value));
  };
  const int count = bytes.ConsumeIntegralInRange(1, std::min(100, most_items));
  const std::vector<int> bandage = {up_to(100), up_to(100), up_to(100)};
  const int health = up_to(1000);
  Attacks attacks(count);
  int time = 0;
  for (auto& attack : attacks) {
    time += up_to(1000 / count);
    attack = {time, up_to(100)};
  }
  if (solution(bandage, health, attacks) != oracle(bandage, health, attacks)) std::abort();
  return 0;
}
