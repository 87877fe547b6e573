#include "refute/run/cache.hpp"
#include "refute/run/installation.hpp"
#include "refute/run/language.hpp"

namespace refute {

Launch prepare_python(const SolutionFile& solution) {
  // Bytecode goes to our cache, so that none appears beside the user's files. It must be written:
  // the prefix hides the standard library's own, which would be compiled anew at every start.
  // Output is buffered, as at a judge.
  const Command python = {
      {require_program("python3", "python3")},
      {"PYTHONUTF8=1", "PYTHONHASHSEED=0", "PYTHONUNBUFFERED=", "PYTHONDONTWRITEBYTECODE=",
       "PYTHONPYCACHEPREFIX=" + (cache_folder() / "bytecode").string()}};
  return {python.with({workers_folder() / "python/worker.py"}), solution.path,
          python.with({solution.path}), std::uint64_t{32} << 20U};
}

}  // namespace refute
