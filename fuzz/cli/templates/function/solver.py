"""Counts the partners of each value among those before it."""

from collections import Counter


def solution(values, target):
    seen = Counter()
    pairs = 0
    for value in values:
        pairs += seen[target - value]
        seen[value] += 1
    return pairs
