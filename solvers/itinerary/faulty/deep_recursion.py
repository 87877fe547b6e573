# Fault: recurses once a ticket, which passes Python's default limit at about 1,000 tickets.
from collections import defaultdict


def solution(tickets):
    unused = defaultdict(list)
    for origin, destination in sorted(tickets, reverse=True):
        unused[origin].append(destination)
    backwards = []

    def visit(airport):
        while unused[airport]:
            visit(unused[airport].pop())
        backwards.append(airport)

    visit("ICN")
    return backwards[::-1]
