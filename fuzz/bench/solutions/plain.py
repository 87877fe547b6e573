"""A right defense_game solution, both as a function and as a program."""

import heapq
import sys


def solution(n: int, k: int, enemy: list[int]) -> int:
    passed: list[int] = []
    for index, size in enumerate(enemy):
        heapq.heappush(passed, size)
        if len(passed) > k:
            n -= heapq.heappop(passed)
        if n < 0:
            return index
    return len(enemy)


if __name__ == "__main__":
    soldiers, passes, *rounds = map(int, sys.stdin.read().split())
    print(solution(soldiers, passes, rounds))
