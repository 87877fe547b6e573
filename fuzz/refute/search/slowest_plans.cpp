#include "refute/search/slowest_plans.hpp"

#include <algorithm>
#include <cmath>

#include "refute/search/cases.hpp"
#include "refute/search/extremes.hpp"
#include "refute/support/interrupt.hpp"

namespace refute {
namespace {

constexpr double racing_seconds = 1;
/// Shorter times do not tell styles apart.
constexpr double telling_seconds = 0.001;
/// A longer time settles the race.
constexpr double winning_seconds = 0.25;
constexpr std::size_t finalists = 5;
/// From one heat's size to the next.
constexpr int size_factor = 3;

struct Entrant : SeededPlan {
  double seconds = 0;
  /// At the size before.
  double earlier_seconds = 0;

  /// The time at this size, if it grows on as it last did. Zero if it was too short to tell.
  double projected(std::int64_t size) const {
    if (earlier_seconds < telling_seconds) return 0;
    const double exponent = std::log(seconds / earlier_seconds) / std::log(size_factor);
    return seconds * std::pow(static_cast<double>(size) / static_cast<double>(plan.size), exponent);
  }
};

class Race {
 public:
  Race(const Trial& trial, Random random)
      : trial_(trial),
        runner_(trial.solver->executable.runner(trial.solver->isolation)),
        context_(trial.domain().new_context(0)) {
    for (std::uint64_t i = 0; i < count_fixed_extremes(trial.domain()) + 8; ++i)
      entrants_.push_back({{extreme_plan(trial.domain(), i, 0, random), Random(random.next())}});
  }

  /// Times every entrant at this size, and drops the quick ones. Gives false once it is settled.
  bool run_heat(std::int64_t size) {
    for (Entrant& entrant : entrants_) {
      if (now() > deadline_) return false;
      entrant.plan.size = size;
      entrant.earlier_seconds = std::exchange(entrant.seconds, time(entrant));
      if (entrant.seconds > winning_seconds) return false;
    }
    const double most = ranked().front().seconds;
    if (most > telling_seconds)
      std::erase_if(entrants_, [&](const Entrant& entrant) { return entrant.seconds < most / 10; });
    if (most > 10 * telling_seconds && entrants_.size() > finalists)
      entrants_.erase(entrants_.begin() + finalists, entrants_.end());
    return true;
  }

  /// The slowest comes first.
  const std::vector<Entrant>& ranked() {
    std::sort(entrants_.begin(), entrants_.end(), [](const Entrant& left, const Entrant& right) {
      return left.seconds > right.seconds;
    });
    return entrants_;
  }

 private:
  /// A short time is the better of two runs, since the first may include a start or a compilation.
  double time(const SeededPlan& entrant) {
    Value input;
    context_.random = entrant.random;
    if (!trial_.domain().generate(input, context_, entrant.plan)) return 0;
    Cases cases(trial_.domain());
    cases.add(input, context_);
    Batch replies;
    double best = racing_seconds;
    for (int run = 0; run < 2; ++run) {
      const double start = now();
      runner_->run(cases.payloads(), {2 * winning_seconds, trial_.limits.bytes}, replies);
      best = std::min(best, now() - start);
      const bool warm = std::exchange(started_, true);
      if (best < telling_seconds / 2 || (warm && best > 20 * telling_seconds)) break;
    }
    return best;
  }

  const Trial& trial_;
  std::unique_ptr<Runner> runner_;
  Context context_;
  std::vector<Entrant> entrants_;
  bool started_ = false;
  double deadline_ = now() + racing_seconds;
};

}  // namespace

std::deque<SeededPlan> slowest_plans(const Trial& trial, Random random) {
  Race race(trial, random);
  const std::int64_t longest = trial.domain().longest_list();
  const std::int64_t largest = std::min<std::int64_t>(longest, 15'000);
  for (std::int64_t size = 500; size <= largest && race.run_heat(size);) size *= size_factor;
  std::deque<SeededPlan> plans;
  for (const Entrant& entrant : race.ranked()) {
    if (entrant.seconds < telling_seconds || plans.size() == finalists) break;
    if (plans.empty() || entrant.projected(longest) > trial.limits.seconds)
      plans.push_back(entrant);
  }
  return plans;
}

}  // namespace refute
