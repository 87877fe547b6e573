"""Whether `gen` and `replay` take time and memory linear in their work."""

from __future__ import annotations

import json
import shutil
from pathlib import Path
from statistics import median
from typing import Iterator

from processes import Run, run, scratch
from setting import REFUTE, ROOT, BenchError, Options
from solutions.plain import solution
from tables import against, figure, table

# The longest list of each problem, which is its last argument.
LARGEST = {"defense_game": ("list", 1_000_000), "spanning_tree": ("graph", 200_000)}
PROBLEM_FILES = [
    "fuzz/targets/defense_game.spec",
    "oracles/defense_game.cpp",
    "solvers/defense_game/max_heap.cpp",
]
# Ten times the work, with room for caches and noise.
MOST_GROWTH = 12


def fill_workspace(folder: Path, count: int) -> None:
    """Makes a workspace with defense_game and that many distinct regression cases."""
    for name in PROBLEM_FILES:
        (folder / name).parent.mkdir(parents=True)
        shutil.copy(ROOT / name, folder / name)
    drawn = run([REFUTE, "gen", "defense_game", "--count", 3 * count, "--seed", 1]).expect(0)
    cases = folder / "regressions/defense_game"
    cases.mkdir(parents=True)
    for number, line in enumerate(list(dict.fromkeys(drawn.output.splitlines()))[:count]):
        n, k, enemy = json.loads(line)
        case = {
            "format": 1,
            "problem": "defense_game",
            "input": {"n": n, "k": k, "enemy": enemy},
            "expected": solution(n, k, enemy),
        }
        (cases / f"{number:016x}.json").write_text(json.dumps(case))


def replays(count: int, times: int) -> list[Run]:
    with scratch() as folder:
        fill_workspace(folder, count)
        command = [REFUTE, "replay", "defense_game", "--json"]
        # The first run fills the caches.
        first, *rest = [run(command, folder).expect(0) for _ in range(times + 1)]
    if first.report()["cases"] < count:
        raise BenchError(f"replay ran {first.report()['cases']} of {count} cases")
    return rest


def prepare(options: Options) -> None:
    replays(10, 0)


def row(label: str, tenth: list[Run], whole: list[Run]) -> list[str]:
    seconds = [median(done.seconds for done in runs) for runs in (tenth, whole)]
    sizes = [median(done.megabytes for done in runs) for runs in (tenth, whole)]
    growths = [seconds[1] / seconds[0], sizes[1] / sizes[0]]
    return [
        label,
        " → ".join(map(figure, seconds)),
        " → ".join(map(figure, sizes)),
        ", ".join(f"{growth:.1f}×" for growth in growths),
        against(f"at most {MOST_GROWTH}×", max(growths) <= MOST_GROWTH),
    ]


def measure(options: Options) -> Iterator[str]:
    seeds = options.seed_range(3)
    rows = []
    for problem, (shape, most) in LARGEST.items():
        tenth, whole = (
            [run([REFUTE, "gen", problem, "--size", size, "--seed", s]).expect(0) for s in seeds]
            for size in (most // 10, "max")
        )
        lengths = " → ".join(f"{len(runs[0].report()[-1]):,}" for runs in (tenth, whole))
        rows.append(row(f"`gen`, a {shape} of {lengths}", tenth, whole))
    count = 1000 if options.quick else 10_000
    tenth, whole = (replays(cases, len(seeds)) for cases in (count // 10, count))
    rows.append(row(f"`replay`, {count // 10:,} → {count:,} cases", tenth, whole))
    yield table(["Work", "Seconds", "Peak MB", "Growth: time, memory", "Target"], rows)
