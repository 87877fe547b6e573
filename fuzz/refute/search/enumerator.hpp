#pragma once

#include <optional>
#include <string>
#include <vector>

#include "refute/inputs/domain.hpp"

namespace refute {

/// Visits every valid input once, in growing boxes of length and of distance from the simplest
/// values. The next box is always the cheapest, so both long lists of small values and short lists
/// of large ones come early.
class Enumerator {
 public:
  explicit Enumerator(const Domain& domain, std::int64_t longest = 64);

  /// Builds one more candidate, and gives it if it is a valid input not seen before.
  Value* step();
  bool finished() const { return finished_; }

  /// As in `all 546 inputs with lengths up to 3 and values within 2 of their simplest`, for the
  /// largest boxes that are complete; empty if there is none.
  std::string covered() const;

 private:
  /// The boxes of one length.
  struct Row {
    /// For each finished distance, the inputs that no smaller box has.
    std::vector<std::int64_t> counts;
    /// Its last box held every scalar's whole range, or kept some length from its own.
    bool saturated = false;
    bool cut_lengths = false;
    std::optional<double> next_cost;
  };

  bool choose_box();
  double estimate_cost(Box box);
  std::int64_t count_within(std::size_t length, std::size_t levels) const;

  const Domain& domain_;
  std::int64_t longest_;
  Context context_;
  Value input_;
  std::vector<Row> rows_;
  std::optional<Choices> choices_;
  std::size_t length_ = 0;
  /// The greatest distance of the box before this one.
  std::int64_t inner_distance_ = -1;
  std::int64_t count_ = 0;
  bool finished_ = false;
};

}  // namespace refute
