// Fault: "visited" ignores whether a wall was broken, so a path that has spent its break can shut
// out one that has not.
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

namespace {

struct State {
  int row;
  int column;
  int broken;
  int cells;
};

constexpr std::array<std::pair<int, int>, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

int shortest_path(const std::vector<std::string>& grid, int n, int m) {
  std::vector<bool> seen(n * m);
  std::queue<State> queue;
  queue.push({0, 0, 0, 1});
  seen[0] = true;
  for (; !queue.empty(); queue.pop()) {
    const State state = queue.front();
    if (state.row == n - 1 && state.column == m - 1) return state.cells;
    for (const auto& [down, right] : steps) {
      const int row = state.row + down;
      const int column = state.column + right;
      if (row < 0 || row >= n || column < 0 || column >= m) continue;
      const int broken = state.broken + (grid[row][column] - '0');
      if (broken > 1 || seen[row * m + column]) continue;
      seen[row * m + column] = true;
      queue.push({row, column, broken, state.cells + 1});
    }
  }
  return -1;
}

}  // namespace

int main() {
  int n = 0;
  int m = 0;
  std::cin >> n >> m;
  std::vector<std::string> grid(n);
  for (auto& row : grid) std::cin >> row;
  std::cout << shortest_path(grid, n, m) << '\n';
  return 0;
}
