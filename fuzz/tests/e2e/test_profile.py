"""`refute profile` climbs to the inputs that make a right solver too slow."""

import pytest
from conftest import FROM_NOTHING, ROOT
from samples import only_finding


@pytest.mark.parametrize(
    "problem, name", [("spanning_tree", "first_pivot.cpp"), ("course_order", "revisits.cpp")]
)
def test_profile_exposes_a_worst_case(refute, problem, name):
    solver = ROOT / "solvers" / problem / "faulty" / name
    flags = ["--seed", 1, "--cases", 300, "--time-limit", "0.5s", *FROM_NOTHING]
    result = refute.json("profile", problem, solver, *flags)
    assert only_finding(result)["kind"] == "timeout"
    assert result["runs"][0]["profile"]["limit_holds"] is False


def test_profile_of_a_fast_solver_reaches_the_largest_input(refute):
    refute.write("p.spec", "values: list(1..2000, int(0..100))\nreturns int\n")
    refute.write("mine.py", "def solution(values):\n    return sum(values)\n")
    result = refute.json("profile", "p.spec", "mine.py", "--seed", 1, "--cases", 100, *FROM_NOTHING)
    profile = result["runs"][0]["profile"]
    assert (result["verdict"], profile["limit_holds"]) == ("pass", True)
    assert max(point["scalars"] for point in profile["points"]) == 2000
