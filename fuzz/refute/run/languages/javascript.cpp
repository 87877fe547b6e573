#include <fmt/format.h>

#include "refute/run/installation.hpp"
#include "refute/run/language.hpp"

namespace refute {

Launch prepare_javascript(const SolutionFile& solution) {
  // Loading certificates would triple the time that Node takes to start.
  const Command node = {
      {require_program("node", "nodejs"),
       fmt::format("--max-old-space-size={}", (solution.limits.bytes >> 20U) + 64)},
      {"NODE_EXTRA_CA_CERTS="}};
  return {node.with({workers_folder() / "javascript/worker.js"}), solution.path,
          node.with({solution.path}), std::uint64_t{128} << 20U};
}

}  // namespace refute
