#pragma once

#include <string>
#include <string_view>

#include "refute/search/trial.hpp"

namespace refute {

struct Ruling {
  bool accepted = false;
  /// What a checker said.
  std::string comment{};
};

/// Whether `actual` is a right answer, by the spec's `compare`. A function's checker runs in
/// `warm` if that is given, and otherwise afresh. Throws an Error if the checker is broken.
Ruling rule_on(const Trial& trial, std::string_view payload, std::string_view expected,
               std::string_view actual, Runner* warm = nullptr);

}  // namespace refute
