#pragma once

#include <optional>
#include <set>
#include <string>

#include "refute/search/confirm.hpp"
#include "refute/store/regressions.hpp"

namespace refute {

/// Takes a suspect the rest of the way: confirm, save, shrink, confirm again, save.
class Pursuit {
 public:
  Pursuit(Trial& trial, Judge& judge) : trial_(trial), judge_(judge), regressions_(trial.problem) {}

  /// Gives nothing for a suspect that fresh runs clear, or for a fault already reported. `effort`
  /// is how many cases it took to find, which says how hard to look for a smaller one. On Ctrl-C
  /// while shrinking, gives the best so far.
  std::optional<Finding> pursue(const Suspect& suspect, std::string origin, std::int64_t effort);
  /// Confirms only.
  std::optional<Finding> confirm(const Suspect& suspect, std::string origin);

  /// Whether the last suspect was cleared by running things another way, so that its batch is
  /// worth examining again.
  bool changed_ways() const { return changed_ways_; }
  void save(Finding& finding);

 private:
  std::optional<Evidence> first_hearing(const Suspect& suspect, Value& input, bool provisional);
  std::optional<Evidence> clear(const Suspect& suspect, Hearing& hearing, Value& input);
  bool is_reported(const Suspect& suspect) const;
  bool varies(const Value& input, const Way& way, const FreshRun* fresh);
  Way shrinking_way(const Evidence& evidence, const Value& input) const;
  std::vector<Value> shrink(Finding& finding, std::int64_t effort);
  bool settle(Finding& finding, std::vector<Value> trail, const StoredCase* stored);
  std::optional<Evidence> last_hearing(Value& input, const Evidence& first,
                                       const StoredCase* stored);
  void save_unfinished(const Value& input, const Evidence& evidence);
  CaseNotes notes_on(const Evidence& evidence) const;

  Trial& trial_;
  Judge& judge_;
  Regressions regressions_;
  std::set<std::string> reported_;
  bool changed_ways_ = false;
  /// The suspect has only been seen to outlast a shorter time than the limit.
  bool provisional_ = false;
};

}  // namespace refute
