#pragma once

#include <map>
#include <memory>
#include <optional>

#include "refute/search/cases.hpp"
#include "refute/search/trial.hpp"

namespace refute {

/// How a batch is to be run.
struct Way {
  enum class Subject { Solver, Sanitized, Reference };

  Subject subject = Subject::Solver;
  /// At least this isolated.
  Isolation isolation = Isolation::Warm;
  /// Large inputs: the solver gets its whole time limit, and the reference is preferred.
  bool at_scale = false;
  /// In place of the usual limits.
  std::optional<Limits> limits{};
};

/// A case that went wrong in a search. Only a fresh run can make it a finding.
struct Suspect {
  std::size_t index = 0;
  std::string input;
  /// The solver's reply; `Tag::Answer` means that the answer was not accepted.
  Tag tag = Tag::Answer;
  std::string actual{};
  std::optional<std::string> expected{};
  Way way{};
  const StoredCase* stored = nullptr;
};

/// Runs batches through the solver and the oracle or reference, and compares. Each job has one.
class Judge {
 public:
  explicit Judge(Trial& trial) : trial_(trial), valid_(trial.domain()) {}

  /// Gives the first case from `from` on that went wrong. Throws an Error if the oracle fails.
  std::optional<Suspect> examine(const Cases& cases, const Way& way, std::size_t from = 0);

  /// The solver's replies alone.
  const Batch& replies_to(const Batch& payloads, const Way& way);

  /// What `examine` has run.
  Coverage coverage() const;
  std::int64_t cases_run() const { return coverage_.cases; }
  /// Whether the last batch was cut short by a case that took its worker down.
  bool stopped_early() const { return stopped_early_; }
  /// Off while shrinking or repeating, which are no part of the search.
  bool counts = true;
  /// Cases that the spec's `oracle when` allows, but that the oracle was too slow for.
  std::int64_t beyond_oracle = 0;
  /// Cases that did not fit the solver's declared types, and the message about the first.
  std::int64_t unfit = 0;
  std::string unfit_message;

 private:
  struct Running {
    Isolation isolation = Isolation::Warm;
    std::unique_ptr<Runner> runner;
  };
  /// What one authority answered in this batch.
  struct Answers {
    Batch questions;
    Batch replies;
    Batch rest;
    std::vector<std::size_t> cases;
  };

  Runner& runner(const Party& party, Isolation least = Isolation::Warm);
  std::optional<Suspect> examine_valid(const Cases& cases, const Way& way);
  void gather_expected(const Cases& cases, std::size_t count, const Way& way);
  void ask(const Party& authority, const Cases& cases, double seconds, Answers& answers);
  void count(const Cases::Facts& facts, bool compared);

  Trial& trial_;
  std::map<std::pair<const Party*, Isolation>, Running> runners_;
  Cases valid_;
  Batch replies_;
  Answers oracle_;
  Answers reference_;
  std::vector<std::optional<std::string_view>> expected_;
  bool stopped_early_ = false;
  Coverage coverage_;
  std::array<std::int64_t, 16> by_numbers_{};
  std::array<std::int64_t, 16> by_order_{};
};

}  // namespace refute
