#pragma once

#include <functional>

#include "refute/search/trial.hpp"
#include "refute/store/stored.hpp"

namespace refute {

/// Hears, a few times a second, what the search is doing and how many cases have run.
using Progress = std::function<void(std::string_view activity, std::int64_t cases, double seconds)>;

// Each of these puts errors and Ctrl-C into the outcome, so that no finding is lost to them.

/// Stored cases first, then the engines for `seconds` or for the settings' count of cases.
Outcome search(const Problem& problem, const Path& solver, const Settings& settings, double seconds,
               const Progress& progress);

/// Runs these cases alone, and reports each that fails as it is.
Outcome replay(const Problem& problem, const Path& solver, const Settings& settings,
               const StoredCases& stored);

/// Shrinks this input, if it fails.
Outcome shrink(const Problem& problem, const Path& solver, const Settings& settings,
               const Value& input);

/// Runs `work` on a new trial, and fills in what every outcome has.
Outcome conduct(const Problem& problem, const Path& solver, const Settings& settings,
                const std::function<void(Trial&, Outcome&)>& work);

}  // namespace refute
