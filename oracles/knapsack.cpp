// Tries leaving and taking each item. O(2^n).
#include <algorithm>
#include <cassert>
#include <cstddef>
#include <iostream>
#include <vector>

namespace {

struct Item {
  int weight;
  int value;
};

long long best_value(const std::vector<Item>& items, std::size_t next, int room) {
  if (next == items.size()) return 0;
  const Item& item = items[next];
  const long long without = best_value(items, next + 1, room);
  if (item.weight > room) return without;
  return std::max(without, item.value + best_value(items, next + 1, room - item.weight));
}

}  // namespace

int main() {
  int n = 0;
  int capacity = 0;
  std::cin >> n >> capacity;
  assert(n >= 1 && capacity >= 1);
  std::vector<Item> items(n);
  for (auto& item : items) std::cin >> item.weight >> item.value;
  std::cout << best_value(items, 0, capacity) << '\n';
  return 0;
}
