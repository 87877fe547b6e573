#include <unistd.h>

#include "cli/command_line.hpp"
#include "refute/report/json.hpp"
#include "refute/run/janitor.hpp"
#include "refute/support/interrupt.hpp"

int main(int argc, char** argv) {
  using namespace refute;
  Options options;
  Report report;
  try {
    const CommandFunction command = parse_command_line({argv + 1, argv + argc}, options, report);
    if (command == nullptr) return 0;
    catch_signals();
    start_janitor();
    Invocation invocation(options, report);
    command(invocation);
  } catch (const Interrupted&) {
    report.interrupted = true;
  } catch (const std::exception& error) {
    report.interrupted = interrupted();
    if (!report.interrupted) report.errors.emplace_back(error.what());
  }
  dismiss_janitor();
  for (const std::string& error : report.all_errors())
    write_all(STDERR_FILENO, "refute: " + error + '\n');
  if (options.json) write_all(STDOUT_FILENO, json_report(report));
  return report.exit_status();
}
