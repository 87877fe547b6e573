// What hypothesis_peer.py calls through ctypes.

#include "referee.hpp"

/// `numbers` holds the head, the items and then each row, every one after its length.
extern "C" bool peer_agrees(const int* numbers, int size) {
  const int* const end = numbers + size;
  const auto next_row = [&] {
    const int* const first = numbers + 1;
    numbers = first + *numbers;
    return peer::Row(first, numbers);
  };
  peer::Input input = {next_row(), next_row(), {}};
  while (numbers != end) input.rows.push_back(next_row());
  return peer::agrees(input);
}
