# The number of pairs of positions whose values add up to the target.
# To make this your problem, write its limits here, then change the oracle and the solver.

# One line for each line of stdin. A bound may use earlier fields, as the list's length does.
n: int(1..100_000), target: int(-1e9..1e9)
values: list(n, int(-1e9..1e9))

# The inputs that the oracle can afford. Larger ones are checked for crashes, time and memory.
oracle when n <= 200

# Known answers, checked against the oracle and every solver first.
example "4 4\n1 3 2 2\n" -> "2\n"

# More that a spec can say:
#   word: string(1..100, "a-z")
#   edges: tree(n)
#   q: int(1..100_000)
#   queries: list(q, tuple(left: int(1..n), right: int(left..n)))
#   where sum(values) >= 0
#   compare within 1e-6
#   limit time 1s
