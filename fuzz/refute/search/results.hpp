#pragma once

// What a search produces, and all that a report needs.

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "refute/store/workspace.hpp"

namespace refute {

enum class Fault { WrongAnswer, Crash, Timeout, Memory, Flaky };

inline std::string_view name_of(Fault fault) {
  constexpr std::array names = {"wrong_answer", "crash", "timeout", "memory", "flaky"};
  return names.at(static_cast<std::size_t>(fault));
}

/// What fresh runs showed about one input.
struct Evidence {
  Fault fault = Fault::WrongAnswer;
  /// Answers are text: a function's result as JSON, or a program's output.
  std::optional<std::string> expected{};
  /// Who gave `expected`: `oracle`, `reference` or `stored answer`.
  std::string authority{};
  std::optional<std::string> actual{};
  /// The exception, sanitizer report, broken limit or checker's comment. It starts with
  /// `FILE:LINE: ` where the line in the solver is known.
  std::string detail{};
  /// What the solution printed besides its answer, or a sanitizer's whole report.
  std::string printed{};
  bool needs_sanitizers = false;
  /// A crash that is long in coming, as when endless recursion fills the stack.
  bool slow_crash = false;
};

struct ShrinkStep {
  std::string pass;
  std::int64_t scalars = 0;
  /// The arguments as JSON, shortened if long.
  std::string input;
};

struct Finding {
  Value input;
  Evidence evidence;
  /// The engine that found it, or the stored case that it came from.
  std::string origin{};
  std::int64_t scalars = 0;
  /// The input as found, then each improvement.
  std::vector<ShrinkStep> steps{};
  std::int64_t shrink_runs = 0;
  /// What enumeration ruled out, or why shrinking stopped early.
  std::string shrink_note{};
  /// Empty with `--no-save`, or where `save_error` says why.
  std::string saved{};
  std::string save_error{};
  /// A shell command.
  std::string reproduce{};
};

struct Coverage {
  std::int64_t cases = 0;
  /// Cases that ran with no answer to compare with.
  std::int64_t uncompared = 0;
  std::int64_t most_scalars = 0;
  /// Cases of 0 to 9 scalars, 10 to 99, and so on. libFuzzer's are not among them.
  std::array<std::int64_t, 7> by_size{};
  std::map<std::string, std::int64_t> by_engine;
  std::map<std::string, std::int64_t> by_style;
  /// Sentences: what was enumerated, what could not be done.
  std::vector<std::string> notes;

  void add(const Coverage& other);
};

/// How a solver's time grows on the slowest inputs found.
struct Profile {
  struct Point {
    std::int64_t scalars = 0;
    double seconds = 0;
    std::string style;
    /// The run was stopped at the time limit.
    bool over_limit = false;
  };

  std::vector<Point> points;
  double limit_seconds = 0;
  /// The fitted k of time ∝ size^k, where times were long enough to fit.
  std::optional<double> exponent;
  /// In words: `about linear`, `about quadratic`, `exponential`.
  std::string growth;
  bool reached_maximum = false;
};

/// One solver on one problem.
struct Outcome {
  Problem problem;
  Path solver;
  std::vector<Finding> findings{};
  Coverage coverage{};
  /// Search and shrinking, without builds.
  double seconds = 0;
  /// Why the run could not be made, or not in full.
  std::vector<std::string> errors{};
  std::optional<Profile> profile{};
  /// Inputs that the solver ran, as JSON, for measuring which of its lines they reach.
  std::vector<std::string> sample{};
  /// Inputs with which libFuzzer reached new code.
  std::vector<std::string> new_corpus{};
  bool interrupted = false;
};

}  // namespace refute
