#pragma once

// What a user of any peer writes for one problem: how to draw a valid input that the oracle can
// afford, and how to call a solution. Each file in problems/ defines `draw` and `answer`.

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace peer {

using Row = std::vector<int>;
using Rows = std::vector<Row>;

/// Both ends are included.
struct Range {
  int low;
  int high;
};

/// Holds exactly the scalars of the spec's input, so that sizes compare across tools.
struct Input {
  Row head;
  Row items;
  Rows rows;

  std::size_t scalars() const {
    std::size_t total = head.size() + items.size();
    for (const Row& row : rows) total += row.size();
    return total;
  }
};

/// A tool's own way to draw numbers and lists.
class Source {
 public:
  virtual ~Source() = default;
  virtual int number(Range value) = 0;

  virtual Row numbers(Range length, Range value) {
    Row row(count(length));
    for (int& item : row) item = number(value);
    return row;
  }

  virtual Rows rows(Range length, const std::function<Row()>& draw_row) {
    Rows rows(count(length));
    for (Row& row : rows) row = draw_row();
    return rows;
  }

 protected:
  virtual int count(Range length) { return number(length); }
};

enum class Party { Solver, Oracle };

Input draw(Source& source);
std::string answer(Party party, const Input& input);

}  // namespace peer
