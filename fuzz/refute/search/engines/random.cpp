// Small inputs in drawn styles, run in the usual way, in isolation, or with sanitizers.

#include "refute/search/engine.hpp"
#include "refute/search/extremes.hpp"
#include "refute/search/outside_generator.hpp"

namespace refute {
namespace {

class RandomEngine : public Engine {
 public:
  RandomEngine(const Trial& trial, Way way, std::uint64_t number)
      : trial_(trial), way_(way), counter_(trial.settings, number) {}

  Way way() const override { return way_; }

  bool fill(Cases& cases, std::size_t count, Context& context) override {
    const Domain& domain = trial_.domain();
    const std::uint64_t first = counter_.take(count);
    Value input;
    bool has_input = false;
    for (std::uint64_t position = first; position < first + count; ++position) {
      context.random = counter_.stream(position);
      // A generator program is slow, so its inputs are mutated as well; a validator sorts them out.
      if (has_input && trial_.generator && trial_.validator && position % 2 == 1) {
        has_input = domain.mutate(input, context);
      } else {
        has_input = draw(input, context, position);
      }
      if (has_input) cases.add(input, context).style = context.style;
    }
    return true;
  }

 private:
  bool draw(Value& input, Context& context, std::uint64_t position) const {
    // Sanitizers need no oracle, and an array too short shows only on a longer input.
    if (way_.subject == Way::Subject::Sanitized && position % 256 == 255) {
      const std::int64_t size = std::int64_t{1} << context.random.in({5, 11});
      return draw_input(trial_, input, context,
                        extreme_plan(trial_.domain(), position / 256, size, context.random));
    }
    Plan plan = Plan::small(context.random);
    // The first cases are the smallest, which leaves little to shrink after an easy find.
    plan.size = std::min<std::int64_t>(plan.size, 3 + static_cast<std::int64_t>(position / 16));
    for (int attempt = 0;; ++attempt, plan.size = std::max<std::int64_t>(plan.size / 2, 2)) {
      if (!draw_input(trial_, input, context, plan)) return false;
      if (attempt == 4 || trial_.domain().oracle_affords(input, context)) return true;
    }
  }

  const Trial& trial_;
  Way way_;
  CaseCounter counter_;
};

}  // namespace

std::unique_ptr<Engine> make_random_engine(const EngineSetup& setup) {
  return std::make_unique<RandomEngine>(setup.trial, Way{}, 0);
}

/// State left by earlier cases can hide a fault that only a first call has.
std::unique_ptr<Engine> make_isolated_engine(const EngineSetup& setup) {
  return std::make_unique<RandomEngine>(setup.trial, Way{.isolation = Isolation::Isolated}, 1);
}

std::unique_ptr<Engine> make_sanitizer_engine(const EngineSetup& setup) {
  if (setup.trial.prepare_sanitized() == nullptr) return nullptr;
  return std::make_unique<RandomEngine>(setup.trial, Way{Way::Subject::Sanitized}, 2);
}

}  // namespace refute
