#include "refute/search/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace refute {

Schedule::Schedule(const EngineSetup& setup, double seconds)
    : setup_(setup), settings_(setup.trial.settings), seconds_(seconds) {
  const auto& chosen = settings_.engines;
  std::set<std::string_view> names;
  for (const EngineKind& kind : engine_kinds()) {
    names.insert(kind.name);
    if (chosen.empty() ? kind.by_default
                       : std::count(chosen.begin(), chosen.end(), kind.name) > 0) {
      turns_.push_back({&kind});
    }
  }
  for (const std::string& name : chosen) {
    if (!names.contains(name))
      fail("there is no engine `{}`; the engines are {}", name, fmt::join(names, ", "));
  }
}

double Schedule::progress(double elapsed) const {
  if (settings_.cases) return static_cast<double>(cases_) / static_cast<double>(*settings_.cases);
  // In a long run, every engine starts as early as in a default one.
  const double share = elapsed / std::min(seconds_, 10.0);
  // A slow start must not send large inputs ahead of the small ones, whose faults shrink at once.
  const double by_cases = static_cast<double>(cases_) * 1e-6;
  return share > 0.1 ? share : std::min(share, by_cases);
}

Schedule::Turn* Schedule::next(double elapsed) {
  const bool out_of_time = elapsed >= seconds_ && (!settings_.cases || settings_.seconds);
  while (!out_of_time && (!settings_.cases || cases_ < *settings_.cases)) {
    Turn* chosen = nullptr;
    const auto lag = [&](const Turn& turn) {
      return std::pair(std::max(turn.kind->starts_at - progress(elapsed), 0.0),
                       turn.spent / turn.kind->weight);
    };
    for (Turn& turn : turns_) {
      if (turn.dropped || (turn.engine && turn.engine->is_finished())) continue;
      if (chosen == nullptr || lag(turn) < lag(*chosen)) chosen = &turn;
    }
    if (chosen == nullptr) break;
    if (!chosen->engine) chosen->engine = chosen->kind->make(setup_);
    if (chosen->engine) return chosen;
    chosen->dropped = true;
    if (!settings_.engines.empty()) {
      fail("the engine `{}` does not fit this solver or spec. {}", chosen->kind->name,
           fmt::join(setup_.trial.notes, " "));
    }
  }
  return nullptr;
}

Slice Schedule::slice_for(const Turn& turn, double elapsed) const {
  const double left = std::max(seconds_ - elapsed, 0.0);
  const bool runs_alone = turn.kind->name == "libfuzzer";
  if (!settings_.cases)
    return {std::min(std::clamp(elapsed / 3, 0.01, runs_alone ? 3.0 : 0.2), left), std::nullopt};
  const std::int64_t rest = *settings_.cases - cases_;
  const double grown =
      static_cast<double>(std::max<std::int64_t>(cases_ / 3, 500)) / turn.kind->case_cost;
  return {settings_.seconds ? std::optional(left) : std::nullopt,
          turns_.size() == 1 && runs_alone
              ? rest
              : std::min<std::int64_t>(std::llround(std::ceil(grown)), rest)};
}

void Schedule::charge(Turn& turn, double seconds, std::int64_t cases) {
  turn.cases += cases;
  cases_ += cases;
  turn.spent += settings_.cases
                    ? static_cast<double>(std::max<std::int64_t>(cases, 1)) * turn.kind->case_cost
                    : seconds;
  // One large input that is slow, but within the limit, must not cost the other engines their turn.
  if (turn.engine->way().at_scale && seconds > seconds_ / 3 && !std::exchange(extended_, true))
    seconds_ += seconds - seconds_ / 3;
  // A count of cases is never reached by an engine that makes none.
  turn.idle_slices = cases == 0 ? turn.idle_slices + 1 : 0;
  turn.dropped = settings_.cases && turn.idle_slices > 20;
}

}  // namespace refute
