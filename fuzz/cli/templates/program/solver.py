"""Counts the partners of each value among those before it."""

from collections import Counter


def main():
    _, target = map(int, input().split())
    seen = Counter()
    pairs = 0
    for value in map(int, input().split()):
        pairs += seen[target - value]
        seen[value] += 1
    print(pairs)


main()
