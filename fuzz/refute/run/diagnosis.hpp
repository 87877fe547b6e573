#pragma once

#include <string>
#include <string_view>

#include "refute/run/runner.hpp"
#include "refute/run/watch.hpp"

namespace refute {

/// Says why a process gave no answer, from how it stopped and what it wrote to stderr. The first
/// line starts with the place in `file`, where a trace gives one.
FreshRun diagnose(Stop stop, int status, std::string_view errors, const SolutionFile& file,
                  Limits limits);

/// Whether the text holds a report of AddressSanitizer or UndefinedBehaviorSanitizer.
bool has_sanitizer_report(std::string_view errors);

}  // namespace refute
