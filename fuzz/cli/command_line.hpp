#pragma once

#include <optional>

#include "cli/invocation.hpp"

namespace refute {

using CommandFunction = void (*)(Invocation&);

/// Fills in `options` and the report's heading, and gives the command to run; null after printing
/// help or the version. Throws an Error for a mistake in usage.
CommandFunction parse_command_line(const std::vector<std::string>& words, Options& options,
                                   Report& report);

}  // namespace refute
