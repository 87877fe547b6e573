#include <algorithm>

#include "cli/invocation.hpp"
#include "refute/support/text.hpp"

namespace refute {

void list_command(Invocation& invocation) {
  const Workspace& workspace = invocation.workspace;
  std::vector<std::string> names = workspace.own_problems();
  const std::size_t own = names.size();
  for (const std::string& name : workspace.catalog_problems()) {
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  }
  const auto shown = [](const std::vector<Path>& files) {
    std::vector<std::string> paths;
    std::transform(files.begin(), files.end(), std::back_inserter(paths), display);
    return paths;
  };
  std::vector<std::string> entries;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i == own && own > 0) invocation.print("\nIn the catalog:\n");
    try {
      const Problem problem = workspace.load(names[i]);
      const std::string style = problem.spec().is_program() ? "program" : "function";
      invocation.print(
          fmt::format("{:<23} {:<8} {}\n", problem.name, style, problem.spec().summary()));
      entries.push_back(
          JsonObject()
              .text("name", problem.name)
              .text("style", style)
              .text("summary", problem.spec().summary())
              .text("source", i < own ? "workspace" : "catalog")
              .text("spec", display(problem.spec_path))
              .raw("oracle", problem.oracle ? json_quote(display(*problem.oracle)) : "null")
              .texts("solvers", shown(problem.solvers))
              .texts("faulty", shown(problem.faulty_solvers))
              .line());
    } catch (const Error& error) {
      invocation.report.errors.emplace_back(error.what());
    }
  }
  invocation.report.fields.raw("problems", json_array(entries));
}

}  // namespace refute
