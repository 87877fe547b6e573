// Fault: takes items greedily by value per weight, which is right only if they can be split.
#include <algorithm>
#include <iostream>
#include <vector>

namespace {

struct Item {
  long long weight;
  long long value;
};

}  // namespace

int main() {
  int n = 0;
  long long room = 0;
  std::cin >> n >> room;
  std::vector<Item> items(n);
  for (auto& item : items) std::cin >> item.weight >> item.value;
  std::stable_sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
    return a.value * b.weight > b.value * a.weight;
  });
  long long total = 0;
  for (const auto& item : items) {
    if (item.weight > room) continue;
    room -= item.weight;
    total += item.value;
  }
  std::cout << total << '\n';
  return 0;
}
