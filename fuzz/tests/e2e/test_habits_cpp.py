"""C++ solutions are checked as they were published."""

import pytest
from conftest import FROM_NOTHING
from habits import HABITS, check_row, rows


@pytest.mark.parametrize("row", rows("cpp"))
def test_habit(refute, row):
    check_row(refute, row)


@pytest.mark.parametrize(
    "name, report", [("reads_past_end.cpp", "-overflow"), ("signed_overflow.cpp", "overflow")]
)
def test_a_fault_that_only_sanitizers_see_is_shown_on_its_line_and_replays(refute, name, report):
    solver = HABITS / "cpp" / name
    flags = ["--seed", 1, "--cases", 200, "--engine", "sanitizers", "--jobs", 1, "--from-scratch"]
    (finding,) = refute.json("check", "defense_game", solver, *flags)["findings"]
    assert (finding["kind"], finding["line"]) == ("crash", 6)
    assert finding["input"] == {"n": 1, "k": 1, "enemy": [1, 1]}
    assert report in finding["detail"]
    (replayed,) = refute.json("replay", finding["saved"], "--solver", solver)["findings"]
    assert (replayed["kind"], replayed["line"]) == ("crash", 6)


@pytest.mark.parametrize(
    "name, engines",
    [("global_state.cpp", "sanitizers,libfuzzer"), ("gcc_extensions.cpp", "sanitizers")],
)
def test_instrumented_builds_raise_no_false_alarm(refute, name, engines):
    flags = ["--seed", 1, "--cases", 300, "--engine", engines, *FROM_NOTHING]
    result = refute.json("check", "defense_game", HABITS / "cpp" / name, *flags)
    assert result["verdict"] == "pass", result
    assert result["runs"][0]["engines"]["sanitizers"] > 0
