"""The Hypothesis peer: hypothesis_peer.py PROBLEM LIBRARY SEED.

Each strategy gives the head, the items and the rows of problem.hpp, with the limits that the
problem's file in problems/ uses.
"""

from __future__ import annotations

import ctypes
import sys
from array import array
from typing import Iterable, List

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.strategies import DrawFn, composite, integers, just, lists, permutations, tuples

Rows = List[List[int]]


def rows(items: Iterable[Iterable[int]]) -> Rows:
    return [list(item) for item in items]


@composite
def defense_game(draw: DrawFn) -> Rows:
    head = [draw(integers(1, 10**9)), draw(integers(1, 500_000))]
    return [head, draw(lists(integers(1, 10**6), min_size=1, max_size=12))]


@composite
def bandage(draw: DrawFn) -> Rows:
    health = draw(integers(1, 1000))
    healing = draw(lists(integers(1, 100), min_size=3, max_size=3))
    attack = tuples(integers(1, 1000), integers(1, 100))
    attacks = draw(lists(attack, min_size=1, max_size=100, unique_by=lambda pair: pair[0]))
    return [[health], healing, *rows(sorted(attacks))]


@composite
def brackets(draw: DrawFn) -> Rows:
    return [[], draw(lists(integers(0, 5), min_size=1, max_size=200))]


@composite
def largest_square(draw: DrawFn) -> Rows:
    width = draw(integers(1, 8))
    row = lists(integers(0, 1), min_size=width, max_size=width)
    return [[], [], *draw(lists(row, min_size=1, max_size=8))]


@composite
def spanning_tree(draw: DrawFn) -> Rows:
    n = draw(integers(1, 7))
    vertex, weight = integers(0, n - 1), integers(1, 10**9)
    extra = draw(lists(tuples(vertex, vertex, weight), max_size=11 - n))
    tree = [[draw(integers(0, v - 1)), v, draw(weight)] for v in range(1, n)]
    return [[n], [], *rows(extra), *tree]


@composite
def peak_element(draw: DrawFn) -> Rows:
    nums = draw(lists(integers(-(2**31), 2**31 - 1), min_size=1, max_size=100))
    return [[], [x for i, x in enumerate(nums) if i == 0 or x != nums[i - 1]]]


@composite
def lowest_common_ancestor(draw: DrawFn) -> Rows:
    n = draw(integers(2, 30))
    label = draw(permutations(range(1, n + 1)))
    edges = [[label[draw(integers(0, v - 1))], label[v]] for v in range(1, n)]
    queries = draw(lists(tuples(integers(1, n), integers(1, n)), min_size=1, max_size=30))
    return [[n, len(queries)], [], *edges, *rows(queries)]


@composite
def range_add_min(draw: DrawFn) -> Rows:
    value = integers(-(10**9), 10**9)
    items = draw(lists(value, min_size=1, max_size=30))
    span = tuples(integers(1, len(items)), integers(1, len(items))).map(lambda p: [min(p), max(p)])
    least = tuples(just(0), span).map(lambda query: [query[0], *query[1]])
    add = tuples(just(1), span, value).map(lambda query: [query[0], *query[1], query[2]])
    queries = draw(lists(least | add, min_size=1, max_size=30))
    return [[len(items), len(queries)], items, *queries]


def main(problem: str, library: str, number: str) -> None:
    agrees = ctypes.CDLL(library).peer_agrees
    agrees.argtypes = [ctypes.c_void_p, ctypes.c_int]
    agrees.restype = ctypes.c_bool

    @seed(int(number))
    @settings(
        database=None,
        deadline=None,
        max_examples=10**9,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(globals()[problem]())
    def solver_agrees_with_oracle(rows: Rows) -> None:
        numbers = array("i", [x for row in rows for x in (len(row), *row)])
        assert agrees(*numbers.buffer_info())

    solver_agrees_with_oracle()


if __name__ == "__main__":
    main(*sys.argv[1:])
