#pragma once

#include <string>
#include <string_view>

#include "refute/run/language.hpp"

namespace refute {

/// A function or public method that a C++ file defines.
struct CppFunction {
  /// With its namespaces; empty for a free function.
  std::string owner;
  /// With its namespaces, for a free function.
  std::string name;
  int parameters = 0;
  int required = 0;
};

/// Finds the function to call in `source`, or throws an Error that lists the candidates.
CppFunction find_cpp_entry(std::string_view source, const SolutionFile& solution);

/// Whether `source` holds nothing but comments and preprocessor lines.
bool has_no_code(std::string_view source);

/// The C++ that defines `refute_call` for this entry. It is compiled after `glue.hpp` and the
/// solution.
std::string cpp_call_source(const CppFunction& entry, int arity);

}  // namespace refute
