#pragma once

#include "refute/search/same_fault.hpp"
#include "refute/search/trial.hpp"
#include "refute/support/interrupt.hpp"

namespace refute {

/// Bounds shrinking by the clock or, where a run must repeat exactly, by the work done.
class ShrinkBudget {
 public:
  ShrinkBudget(const Settings& settings, double seconds)
      : by_work_(settings.cases.has_value()), seconds_(seconds) {}

  void charge_input(std::int64_t scalars) { work_ += 25e-6 + 1e-6 * static_cast<double>(scalars); }
  /// A fault that ends its worker costs a restart, and a broken limit a wait before that.
  void charge_fault(Tag tag) { work_ += breaks_limit(tag) ? 0.12 : tag == Tag::Crash ? 0.03 : 0; }
  void charge_hearing() { work_ += 2.1; }

  bool is_spent() const { return interrupted() || (by_work_ ? work_ : now() - start_) > seconds_; }

 private:
  bool by_work_;
  double seconds_;
  double start_ = now();
  double work_ = 0;  ///< In the seconds that such work usually takes.
};

}  // namespace refute
