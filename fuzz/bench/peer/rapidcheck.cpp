// The RapidCheck peer: stock generators over the spec's ranges. RC_PARAMS gives the seed.

#include <rapidcheck.h>

#include <algorithm>
#include <vector>

#include "referee.hpp"

namespace {

using peer::Range;
using peer::Row;
using peer::Rows;

/// `inRange` grows from its low end and shrinks toward it, so a range around zero is drawn as a
/// sign and a magnitude.
rc::Gen<int> in_range(Range value) {
  const auto up_to = [](long long low, long long high) {
    return rc::gen::cast<int>(rc::gen::inRange(low, high + 1));
  };
  if (value.low >= 0) return up_to(value.low, value.high);
  return rc::gen::oneOf(up_to(0, value.high),
                        rc::gen::map(up_to(0, -(value.low + 1)), [](int n) { return -n - 1; }));
}

/// A length is fixed, or starts at 0 or 1. Lists that may vary shrink by losing any of their items.
template <class Item>
rc::Gen<std::vector<Item>> list_of(Range length, const rc::Gen<Item>& item) {
  using List = std::vector<Item>;
  if (length.low == length.high) return rc::gen::container<List>(length.low, item);
  const auto any = rc::gen::withSize([=](int size) {
    return rc::gen::resize(std::clamp(size, 1, length.high),
                           rc::gen::container<List>(rc::gen::resize(size, item)));
  });
  return length.low == 0 ? any : rc::gen::nonEmpty(any);
}

class Generators : public peer::Source {
 public:
  int number(Range value) override { return *in_range(value); }
  Row numbers(Range length, Range value) override { return *list_of(length, in_range(value)); }
  Rows rows(Range length, const std::function<Row()>& draw_row) override {
    return *list_of(length, rc::gen::exec([draw_row] { return draw_row(); }));
  }
};

}  // namespace

int main() {
  Generators generators;
  return rc::check([&] { return peer::agrees(peer::draw(generators)); }) ? 0 : 1;
}
