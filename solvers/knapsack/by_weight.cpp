// Keeps the best value for each amount of room, and adds the items one by one. O(n capacity).
#include <algorithm>
#include <cassert>
#include <iostream>
#include <vector>

int main() {
  int n = 0;
  int capacity = 0;
  std::cin >> n >> capacity;
  assert(n >= 1 && capacity >= 1);
  std::vector<long long> best(capacity + 1);
  for (int item = 0; item < n; ++item) {
    int weight = 0;
    int value = 0;
    std::cin >> weight >> value;
    // Downward, so that `best[room - weight]` does not hold this item yet.
    for (int room = capacity; room >= weight; --room) {
      best[room] = std::max(best[room], best[room - weight] + value);
    }
  }
  std::cout << best[capacity] << '\n';
  return 0;
}
