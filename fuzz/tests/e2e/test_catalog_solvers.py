"""Every right solver passes a short seeded run, and so does every libFuzzer target."""

import subprocess

import pytest
from catalog import PROBLEMS
from conftest import FROM_NOTHING, ROOT

STANDALONE = [
    problem
    for problem in PROBLEMS
    if "\ngenerator " not in (ROOT / f"fuzz/targets/{problem}.spec").read_text()
]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_problem_has_all_its_files(problem):
    assert (ROOT / f"oracles/{problem}.cpp").exists()
    assert len(list(ROOT.glob(f"solvers/{problem}/faulty/*"))) >= 2
    for folder in ("regressions", "corpus"):
        assert list(ROOT.glob(f"{folder}/{problem}/*"))


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_solvers_pass_on_small_and_large_inputs(refute, problem):
    for engines, cases in (("random,exhaustive", 2000), ("scale", 30)):
        flags = ("--engine", engines if problem in STANDALONE else engines.split(",")[0])
        result = refute.json("fuzz", problem, *flags, "--cases", cases, "--seed", 1, *FROM_NOTHING)
        assert result["verdict"] == "pass"
        assert result["runs"] and all(run["cases"] > 0 for run in result["runs"])


@pytest.mark.parametrize("problem", STANDALONE)
def test_the_libfuzzer_target_passes(refute, problem):
    (target,) = refute.json("build", problem)["targets"]
    seeds = ",".join(map(str, ROOT.glob(f"corpus/{problem}/*")))
    command = [refute.folder / target, "-seed=1", "-runs=1000", f"-seed_inputs={seeds}"]
    run = subprocess.run(command, cwd=refute.folder, capture_output=True, text=True)
    assert run.returncode == 0 and "Done 1000 runs" in run.stderr, run.stderr


@pytest.mark.parametrize("problem", ["course_order", "peak_element"])
def test_guidance_works_with_a_checker_beside_the_oracle(refute, problem):
    flags = ("--engine", "libfuzzer", "--cases", 500, "--seed", 1, *FROM_NOTHING)
    result = refute.json("fuzz", problem, *flags)
    assert result["verdict"] == "pass" and result["cases"] >= 500
