#pragma once

#include <string>
#include <string_view>

#include "refute/spec/spec.hpp"

namespace refute {

// An answer is text: a function's result as JSON, or a program's output.

/// Compares by the spec's `compare`. Where that is a checker, this says only whether the two are
/// the same answer.
bool answers_match(const Spec& spec, std::string_view expected, std::string_view actual);

/// Whether a function's answer is of the type that the spec `returns`. True for any program's.
bool has_return_type(const Spec& spec, std::string_view answer);

/// Where two long answers part, as in `item 1,204: expected 7, got 9`.
std::string first_difference(const Spec& spec, std::string_view expected, std::string_view actual);

/// The case for a function's checker: the arguments, then both answers.
std::string checker_case(std::string_view arguments, std::string_view expected,
                         std::string_view actual);

}  // namespace refute
