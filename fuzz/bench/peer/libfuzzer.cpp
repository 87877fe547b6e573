// The libFuzzer peer: FuzzedDataProvider over the spec's ranges.

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdint>
#include <cstdlib>

#include "referee.hpp"

namespace {

class Bytes : public peer::Source {
 public:
  Bytes(const std::uint8_t* data, std::size_t size) : provider_(data, size) {}

  int number(peer::Range value) override {
    return provider_.ConsumeIntegralInRange(value.low, value.high);
  }

 private:
  FuzzedDataProvider provider_;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Bytes bytes(data, size);
  if (!peer::agrees(peer::draw(bytes))) std::abort();
  return 0;
}
