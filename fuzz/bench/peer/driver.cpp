// The three programs of the shell loop: `driver generate SEED LONGEST`, `driver solver` and
// `driver oracle`. An input is a line for the head, one for the items and one for each row.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <random>
#include <sstream>
#include <string>

#include "program.hpp"
#include "referee.hpp"

namespace {

using peer::Range;

/// Uniform over short lists, and over the values within ten of the one nearest zero.
class SmallValues : public peer::Source {
 public:
  SmallValues(unsigned long seed, int longest) : random_(seed), longest_(longest) {}

  int number(Range value) override {
    const int simplest = std::clamp(0, value.low, value.high);
    return uniform(std::max(value.low, simplest - 9), std::min(value.high, simplest + 9));
  }

 private:
  int count(Range length) override {
    return uniform(length.low, std::clamp(longest_, length.low, length.high));
  }
  int uniform(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }

  std::mt19937_64 random_;
  int longest_;
};

bool read_row(peer::Row& row) {
  std::string line;
  if (!std::getline(std::cin, line)) return false;
  std::istringstream words(line);
  row.assign(std::istream_iterator<int>(words), {});
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string role = argc > 1 ? argv[1] : "";
  if (role == "generate" && argc == 4) {
    SmallValues values(std::strtoul(argv[2], nullptr, 10), std::atoi(argv[3]));
    const peer::Input input = peer::draw(values);
    std::cout << peer::line_of(input.head) << peer::line_of(input.items);
    for (const peer::Row& row : input.rows) std::cout << peer::line_of(row);
    return 0;
  }
  if (role != "solver" && role != "oracle") {
    std::cerr << "usage: driver generate SEED LONGEST | driver solver | driver oracle\n";
    return 2;
  }
  peer::Input input;
  read_row(input.head);
  read_row(input.items);
  for (peer::Row row; read_row(row);) input.rows.push_back(row);
  // This spares the loop a `timeout` process for each case.
  peer::start_watchdog();
  const std::string reply =
      peer::answer(role == "solver" ? peer::Party::Solver : peer::Party::Oracle, input);
  std::cout << reply << '\n';
  return 0;
}
