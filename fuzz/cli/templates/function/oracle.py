"""Tries every pair. An oracle is slow and plainly right, and shares no logic with a solver."""

from itertools import combinations


def solution(values, target):
    return sum(a + b == target for a, b in combinations(values, 2))
