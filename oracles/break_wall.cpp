// Opens each cell in turn, and relaxes all distances until none changes. O((n m)^3).
#include <algorithm>
#include <cassert>
#include <iostream>
#include <string>
#include <vector>

namespace {

constexpr int unreachable = 1'000'000'000;

/// The fewest cells on a path between the corners that enters no wall.
int shortest_path(const std::vector<std::string>& grid, int n, int m) {
  std::vector<int> cells(n * m, unreachable);
  cells[0] = 1;
  for (bool changed = true; changed;) {
    changed = false;
    for (int row = 0; row < n; ++row) {
      for (int column = 0; column < m; ++column) {
        if (grid[row][column] == '1') continue;
        const int here = row * m + column;
        int nearest = unreachable;
        if (row > 0) nearest = std::min(nearest, cells[here - m]);
        if (row + 1 < n) nearest = std::min(nearest, cells[here + m]);
        if (column > 0) nearest = std::min(nearest, cells[here - 1]);
        if (column + 1 < m) nearest = std::min(nearest, cells[here + 1]);
        if (nearest + 1 < cells[here]) {
          cells[here] = nearest + 1;
          changed = true;
        }
      }
    }
  }
  return cells.back();
}

}  // namespace

int main() {
  int n = 0;
  int m = 0;
  std::cin >> n >> m;
  assert(n >= 1 && m >= 1);
  std::vector<std::string> grid(n);
  for (auto& row : grid) std::cin >> row;
  int best = shortest_path(grid, n, m);
  for (auto& row : grid) {
    for (char& cell : row) {
      if (cell == '0') continue;
      cell = '0';
      best = std::min(best, shortest_path(grid, n, m));
      cell = '1';
    }
  }
  std::cout << (best == unreachable ? -1 : best) << '\n';
  return 0;
}
