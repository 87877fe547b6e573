#pragma once

#include "refute/report/report.hpp"

namespace refute {

/// The one object that `--json` prints.
std::string json_report(const Report& report);

}  // namespace refute
