#pragma once

#include "refute/search/trial.hpp"
#include "refute/support/interrupt.hpp"

namespace refute {

/// Bounds shrinking by the clock or, where a run must repeat exactly, by the work done.
class ShrinkBudget {
 public:
  ShrinkBudget(const Settings& settings, double seconds)
      : by_work_(settings.cases.has_value()), seconds_(seconds) {}

  void charge(std::int64_t scalars, bool stalled) {
    work_ += 25 + scalars + (stalled ? 120'000 : 0);
  }
  bool is_spent() const {
    return interrupted() || (by_work_ ? work_ > 8'000'000 : now() - start_ > seconds_);
  }

 private:
  bool by_work_;
  double seconds_;
  double start_ = now();
  std::int64_t work_ = 0;
};

}  // namespace refute
