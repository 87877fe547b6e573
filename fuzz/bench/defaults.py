"""With default settings: is every fault found, and is no right solver blamed on a busy machine?"""

from __future__ import annotations

import subprocess
import sys
from contextlib import contextmanager
from statistics import median
from typing import Iterator

from catalog import Solver, faulty_solvers, right_solvers
from processes import Run, check, on_all_cores, say
from setting import CORES, Options
from tables import against, figure, table


def chosen(options: Options) -> tuple[list[Solver], list[Solver]]:
    right = [solver for solver in right_solvers() if options.wants(solver.name)]
    most = 1 if options.quick else None
    return faulty_solvers(options)[:most], right[:most]


def prepare(options: Options) -> None:
    faulty, right = chosen(options)
    on_all_cores(Solver.fill_cache, faulty + right)


@contextmanager
def busy_cores() -> Iterator[None]:
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(CORES)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def searches(solver: Solver, seeds: range, options: Options) -> list[Run]:
    say(f"  {solver.name}")
    flags = ["--time", options.seconds(10)] if options.quick or options.budget else []
    return [
        check(solver.problem, solver.path, "--seed", seed, *flags).expect(0, 1) for seed in seeds
    ]


def fault_row(solver: Solver, options: Options) -> list[str]:
    runs = searches(solver, options.seed_range(10), options)
    findings = [finding for done in runs for finding in done.report()["findings"]]
    seconds = [done.report()["seconds"] for done in runs]
    return [
        solver.name,
        ", ".join(sorted({finding["kind"] for finding in findings})),
        f"{figure(median(seconds))}, {figure(max(seconds))}",
        f"{len(findings)}/{len(runs)}",
        against("all", len(findings) == len(runs)),
    ]


def right_row(solver: Solver, options: Options) -> list[str]:
    runs = searches(solver, options.seed_range(1), options)
    blamed = sum(done.status for done in runs)
    cases = figure(median(done.report()["cases"] for done in runs))
    return [solver.name, cases, f"{blamed}/{len(runs)}", against("none", blamed == 0)]


def measure(options: Options) -> Iterator[str]:
    faulty, right = chosen(options)
    header = ["Fault", "Kinds", "Seconds: median, most", "Seeds that found it", "Target"]
    yield table(header, [fault_row(solver, options) for solver in faulty])
    with busy_cores():
        rows = [right_row(solver, options) for solver in right]
    yield table(["Right solver, all cores busy", "Cases", "Blamed", "Target"], rows)
