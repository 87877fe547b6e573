#pragma once

#include <optional>
#include <string>

#include "refute/search/judge.hpp"

namespace refute {

/// The fault that a reply would be, if it is not accepted.
Fault fault_of(Tag tag);

/// An oracle's or reference's answer from a fresh process, or nothing if it ran out of time or
/// memory. Throws an Error if it crashes or returns the wrong type.
std::optional<std::string> ask_afresh(const Trial& trial, const Party& authority,
                                      std::string_view payload);

/// Checks the reference against the oracle on small inputs, once, and gives whether it may judge.
bool vet_reference(Trial& trial);

struct Expectation {
  std::optional<std::string> answer;
  std::string authority;
};

/// The right answer: the oracle's where it can afford the input, else the reference's, else the
/// stored one. Throws an Error if a stored answer disagrees with the others.
Expectation expectation_for(Trial& trial, Value& input, const StoredCase* stored = nullptr);

/// Judges one input in fresh processes.
class Hearing {
 public:
  Hearing(Trial& trial, Value& input, const StoredCase* stored = nullptr);

  /// One run, as a judge would make it; then one with sanitizers, if asked for and need be.
  std::optional<Evidence> run(bool with_sanitizers = false, std::optional<double> seconds = {});
  /// Up to `runs` more, until two of all runs so far have disagreed.
  std::optional<Evidence> find_flakiness(int runs);
  /// Adds the line of a C++ crash, which only a build with sanitizers can tell.
  void locate(Evidence& evidence);

  const Expectation& expectation() const { return expectation_; }
  /// The solver's last run.
  const FreshRun& last_run() const { return last_run_; }

 private:
  Evidence evidence(Fault fault, const FreshRun& run) const;
  std::optional<Evidence> sanitizer_report();

  Trial& trial_;
  std::string payload_;
  Expectation expectation_;
  FreshRun last_run_;
  std::optional<std::string> accepted_;
  std::optional<Evidence> first_failure_;
  std::optional<std::string> other_failure_;
};

}  // namespace refute
