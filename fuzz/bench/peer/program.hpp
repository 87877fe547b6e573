#pragma once

#include <iostream>
#include <sstream>
#include <string>

#include "problem.hpp"

// The build gives the two `main` functions these names.
int solver_main();
int oracle_main();

namespace peer {

inline std::string line_of(const Row& row) {
  std::string line;
  for (const int number : row) line += std::to_string(number) + ' ';
  return line + '\n';
}

/// Runs a program in this process, and gives what it printed.
inline std::string run_program(Party party, const std::string& text) {
  std::stringbuf in(text);
  std::stringbuf out;
  std::streambuf* const real_in = std::cin.rdbuf(&in);
  std::streambuf* const real_out = std::cout.rdbuf(&out);
  (party == Party::Solver ? solver_main : oracle_main)();
  std::cin.rdbuf(real_in);
  std::cout.rdbuf(real_out);
  return out.str();
}

}  // namespace peer
