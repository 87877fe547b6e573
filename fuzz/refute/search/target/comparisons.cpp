// Most 64-bit comparisons in a solver are UBSan's checks of pointers. They would cost an eighth of
// a run, and crowd the solver's own operands out of libFuzzer's short table.

#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier): these are libFuzzer's names.
extern "C" void __sanitizer_cov_trace_cmp8(std::uint64_t left, std::uint64_t right);
extern "C" void __sanitizer_cov_trace_const_cmp8(std::uint64_t constant, std::uint64_t value);
// NOLINTEND(bugprone-reserved-identifier)

// The calls are tail calls, so that libFuzzer still sees the place of the comparison.

extern "C" void refute_trace_cmp8(std::uint64_t left, std::uint64_t right) {
  // Two addresses in one object.
  if (left >> 46U == 1 && (left ^ right) >> 24U == 0) return;
  __sanitizer_cov_trace_cmp8(left, right);
}

extern "C" void refute_trace_const_cmp8(std::uint64_t constant, std::uint64_t value) {
  // Null and alignment checks. The mutator tries zero without being told.
  if (constant != 0) __sanitizer_cov_trace_const_cmp8(constant, value);
}
