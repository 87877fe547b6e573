#pragma once

#include <memory>
#include <vector>

#include "refute/search/engine.hpp"

namespace refute {

/// Shares the search among the engines by weight, cheapest first, in slices that grow. It counts
/// in seconds or, with `--cases`, in cases.
class Schedule {
 public:
  struct Turn {
    const EngineKind* kind;
    std::unique_ptr<Engine> engine{};
    bool dropped = false;
    double spent = 0;
    std::int64_t cases = 0;
    int idle_slices = 0;
  };

  /// Throws an Error for an engine's name that it does not know.
  Schedule(const EngineSetup& setup, double seconds);

  /// The engine that is furthest behind, made on first use. Null when the search is over.
  Turn* next(double elapsed);
  Slice slice_for(const Turn& turn, double elapsed) const;
  void charge(Turn& turn, double seconds, std::int64_t cases);

  const std::vector<Turn>& turns() const { return turns_; }

 private:
  double progress(double elapsed) const;

  EngineSetup setup_;
  const Settings& settings_;
  double seconds_;
  bool extended_ = false;
  std::vector<Turn> turns_;
  std::int64_t cases_ = 0;
};

}  // namespace refute
