#include "refute/search/slowest_plan.hpp"

#include <algorithm>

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

struct Entrant : SeededPlan {
  double seconds = 0;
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
      entrant.seconds = time(entrant);
      if (entrant.seconds > winning_seconds) return false;
    }
    std::sort(entrants_.begin(), entrants_.end(), [](const Entrant& left, const Entrant& right) {
      return left.seconds > right.seconds;
    });
    const double most = entrants_[0].seconds;
    if (most > telling_seconds)
      std::erase_if(entrants_, [&](const Entrant& entrant) { return entrant.seconds < most / 10; });
    if (most > 10 * telling_seconds && entrants_.size() > finalists)
      entrants_.erase(entrants_.begin() + finalists, entrants_.end());
    return true;
  }

  const Entrant& leader() const {
    return *std::max_element(
        entrants_.begin(), entrants_.end(),
        [](const Entrant& left, const Entrant& right) { return left.seconds < right.seconds; });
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

std::optional<SeededPlan> slowest_plan(const Trial& trial, Random random) {
  Race race(trial, random);
  const std::int64_t largest = std::min<std::int64_t>(trial.domain().longest_list(), 15'000);
  for (std::int64_t size = 500; size <= largest && race.run_heat(size);) size *= 3;
  if (race.leader().seconds < telling_seconds) return std::nullopt;
  return race.leader();
}

}  // namespace refute
