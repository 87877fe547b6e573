// Fault: fills the table upward, so one item can be taken many times.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
  int n = 0;
  int capacity = 0;
  std::cin >> n >> capacity;
  std::vector<long long> best(capacity + 1);
  for (int item = 0; item < n; ++item) {
    int weight = 0;
    int value = 0;
    std::cin >> weight >> value;
    for (int room = weight; room <= capacity; ++room) {
      best[room] = std::max(best[room], best[room - weight] + value);
    }
  }
  std::cout << best[capacity] << '\n';
  return 0;
}
