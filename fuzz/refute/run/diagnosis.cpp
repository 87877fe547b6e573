#include "refute/run/diagnosis.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "refute/support/text.hpp"

namespace refute {
namespace {

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The line of `name` that a trace points at: the last in Python's, the first in the others'.
std::string line_in(std::string_view trace, const std::string& name) {
  std::string found;
  for (std::size_t at = 0; (at = trace.find(name, at)) != std::string_view::npos;) {
    const bool whole = at == 0 || !is_name_character(trace[at - 1]);
    at += name.size();
    const bool python = trace.substr(at).starts_with("\", line ");
    if (!whole || (!python && !trace.substr(at).starts_with(':'))) continue;
    const std::string_view rest = trace.substr(at + (python ? 8 : 1));
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    if (!digits.empty()) found = digits;
    if (!found.empty() && !python) break;
  }
  return found;
}

/// The line of stderr that says what happened.
std::string headline(std::string_view errors) {
  const auto lines = split_lines(errors);
  const auto after = [&](std::string_view marker) -> std::string_view {
    const auto at = errors.find(marker);
    return at == std::string_view::npos ? "" : trim(first_line(errors.substr(at + marker.size())));
  };
  if (const auto text = after("runtime error: "); !text.empty()) {
    return fmt::format("undefined behaviour: {}", text);
  }
  if (const auto type = after("after throwing an instance of "); !type.empty()) {
    return fmt::format("uncaught {} {}", type, after("what(): "));
  }
  if (const auto text = after("Assertion "); !text.empty())
    return fmt::format("assertion {}", text);
  if (const auto text = after("ERROR: AddressSanitizer: "); !text.empty()) {
    return fmt::format("AddressSanitizer: {}", text.substr(0, text.find(" on ")));
  }
  if (const auto text = after("Exception in thread "); !text.empty()) {
    return std::string(text.substr(text.find("\" ") + 2));
  }
  const auto names_error = [](std::string_view line) {
    const std::string_view type = line.substr(0, line.find_first_of(": "));
    return type.ends_with("Error") || type.ends_with("Exception") || type == "StopIteration";
  };
  const auto found = std::find_if(lines.rbegin(), lines.rend(), names_error);
  return found != lines.rend() ? std::string(*found) : "";
}

bool ran_out_of_memory(std::string_view errors) {
  for (const std::string_view sign :
       {"std::bad_alloc", "MemoryError", "heap out of memory", "allocation failed", "out-of-memory",
        "allocation-size-too-big", "Fatal JavaScript invalid size"}) {
    if (mentions(errors, sign)) return true;
  }
  return false;
}

}  // namespace

bool has_sanitizer_report(std::string_view errors) {
  return mentions(errors, "runtime error: ") || mentions(errors, "ERROR: AddressSanitizer: ");
}

FreshRun diagnose(Stop stop, int status, std::string_view errors, const SolutionFile& file,
                  Limits limits) {
  if (stop == Stop::Time)
    return {Tag::Timeout, fmt::format("over the time limit of {:g} s", limits.seconds)};
  const std::string over_memory =
      fmt::format("over the memory limit of {} MB", limits.bytes >> 20U);
  if (stop == Stop::Memory) return {Tag::Memory, over_memory};
  if (stop == Stop::Output || (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ)) {
    return {Tag::Output, fmt::format("over the output limit of {} MB", max_output_bytes >> 20U)};
  }
  const std::string name = file.path.filename().string();
  std::string what = abbreviate(trim(headline(errors)), 400);
  const std::string line = what.empty() ? "" : line_in(errors, name);
  if (what.empty()) {
    what = describe_status(status);
    if (file.arity && WIFEXITED(status)) what = "exit() in mid-call, with " + what;
  }
  if (!line.empty()) what = fmt::format("{}:{}: {}", name, line, what);
  return ran_out_of_memory(errors)
             ? FreshRun{Tag::Memory, fmt::format("{} ({})", over_memory, what)}
             : FreshRun{Tag::Crash, what};
}

}  // namespace refute
