"""The wait for a shrunk counterexample to a solution that refute has not seen before."""

from __future__ import annotations

import shutil
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import Iterator

from languages import LANGUAGES, SOLUTIONS, Language
from processes import ENVIRONMENT, check, on_all_cores, scratch
from setting import Options
from tables import against, figure, table


def unseen_solution(language: Language, folder: Path) -> Path:
    """The plain solution with the zero-soldiers fault, and a comment that no cache has seen."""
    plain = language.solution("plain")
    comment = f"{'#' if language.suffix == '.py' else '//'} {time.time_ns()}\n"
    shutil.copy(SOLUTIONS / "main.hpp", folder)
    (folder / plain.name).write_text(plain.read_text().replace("n < 0", "n <= 0") + comment)
    return folder / plain.name


def prepare(options: Options) -> None:
    # This leaves the oracle, the workers and the precompiled header in the cache.
    files = [language.solution("plain") for language in LANGUAGES]
    on_all_cores(lambda file: check("defense_game", file, "--cases", 1).expect(0), files)


def compile_and_start(language: Language) -> float:
    with scratch() as folder:
        source = unseen_solution(language, folder)
        start = time.monotonic()
        command = list(map(str, language.command_for(source, folder)))
        subprocess.run(
            command, input=b"1 1\n1 1\n", env=ENVIRONMENT, capture_output=True, check=True
        )
        return time.monotonic() - start


def refute_once(language: Language, seed: int) -> tuple[float, int]:
    with scratch() as folder:
        done = check("defense_game", unseen_solution(language, folder), "--seed", seed).expect(1)
    return done.seconds, done.report()["findings"][0]["scalars"]


def measure(options: Options) -> Iterator[str]:
    rows = []
    for language in LANGUAGES:
        once = median(compile_and_start(language) for _ in options.seed_range(5))
        times, sizes = zip(*(refute_once(language, seed) for seed in options.seed_range(5)))
        extra = median(times) - once
        cells = [figure(median(times)), figure(once), f"{extra:+.2f}", against("+1", extra <= 1)]
        rows.append([language.name, max(sizes), *cells])
    header = ["Language", "Scalars", "refute, s", "Compile and start, s", "Difference, s", "Target"]
    yield table(header, rows)
