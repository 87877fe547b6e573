#pragma once

// What a libFuzzer target is made of. Generated source defines `refute_target`.

#include "abi.hpp"

namespace refute_glue {

/// One of the two pointers is set, or neither where the target has no such solution.
struct Entry {
  const char* name;
  Function* function;
  Program* program;
};

struct Target {
  const char* spec_name;
  const char* spec;
  /// The numbers in the solvers' source, separated by spaces.
  const char* literals;
  const Entry* solvers;
  int solver_count;
  Entry oracle;
  Entry checker;
};

}  // namespace refute_glue

extern "C" const refute_glue::Target refute_target;
