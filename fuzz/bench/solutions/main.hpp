#pragma once

#include <iostream>
#include <vector>

/// Reads a defense_game input, and prints the answer of `solve`.
template <class Solve>
void answer_stdin(Solve solve) {
  int n = 0;
  int k = 0;
  std::cin >> n >> k;
  std::vector<int> enemy;
  for (int size = 0; std::cin >> size;) enemy.push_back(size);
  std::cout << solve(n, k, enemy) << '\n';
}
