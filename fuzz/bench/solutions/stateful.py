"""A defense_game solution that is right only in a fresh process: it never empties its pool."""

import heapq
import sys

passed: list[int] = []


def solution(n: int, k: int, enemy: list[int]) -> int:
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
