#pragma once

#include <string>
#include <vector>

#include "refute/search/results.hpp"
#include "refute/support/json_text.hpp"

namespace refute {

enum class Verdict { Pass, Fail, Error, Interrupted };

/// All that one command has to say.
struct Report {
  std::string command;
  std::uint64_t seed = 0;
  /// Whether it ran solvers; if not, its JSON has no `cases` or `findings`.
  bool searched = false;
  std::vector<Outcome> outcomes{};
  /// Errors that belong to no one solver.
  std::vector<std::string> errors{};
  bool interrupted = false;
  /// What a command that does not search adds to the JSON.
  JsonObject fields{};

  /// A finding outranks an error, since it stands whatever else went wrong.
  Verdict verdict() const;
  int exit_status() const;
  /// The report's own errors and each outcome's, without repeats.
  std::vector<std::string> all_errors() const;
};

std::string_view name_of(Verdict verdict);

/// The input as its judge takes it: a function's arguments, or a program's stdin.
std::string judge_form(const Domain& domain, const Value& input);
/// As in `wrong answer` or `time limit exceeded`.
std::string_view headline_of(Fault fault);
/// The line in the solver that the evidence points at, or 0.
int line_of(const Outcome& outcome, const Finding& finding);

}  // namespace refute
