"""Tries every pair. An oracle is slow and plainly right, and shares no logic with a solver."""

from itertools import combinations

n, target = map(int, input().split())
values = list(map(int, input().split()))
print(sum(a + b == target for a, b in combinations(values, 2)))
