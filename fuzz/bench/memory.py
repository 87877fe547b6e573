"""The resident memory of a libFuzzer target over a long run."""

from __future__ import annotations

from math import ceil
from typing import Iterator

from processes import on_all_cores, run, scratch
from setting import Options
from tables import against, figure, table
from target import PROBLEMS, our_target

PARTS = 5


def prepare(options: Options) -> None:
    on_all_cores(our_target, PROBLEMS)


def measure(options: Options) -> Iterator[str]:
    seconds = ceil(options.seconds(300, quick=2))

    def row(problem: str) -> list[str]:
        with scratch() as folder:
            command = [our_target(problem), "-seed=1", f"-max_total_time={seconds}"]
            samples = run(command, folder, limit=seconds + 60, sample_every=0.1).expect(0).samples
        sizes = [samples[(len(samples) - 1) * (part + 1) // PARTS][0] for part in range(PARTS)]
        growth = sizes[-1] / sizes[0] - 1
        return [problem, *map(figure, sizes), f"{growth:+.1%}", against("under 10%", growth < 0.1)]

    moments = [f"MB at {seconds * (part + 1) / PARTS:g} s" for part in range(PARTS)]
    rows = on_all_cores(row, filter(options.wants, PROBLEMS))
    yield table(["Problem", *moments, "Growth", "Target"], rows)
