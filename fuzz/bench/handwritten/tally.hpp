#pragma once

#include <cstddef>
#include <cstdio>

/// Counts a solver's calls and their list items, and prints both when the process ends.
struct Tally {
  std::size_t calls = 0;
  std::size_t items = 0;

  void add(std::size_t length) {
    ++calls;
    items += length;
  }
  ~Tally() { std::printf("%zu %zu\n", calls, items); }
};
