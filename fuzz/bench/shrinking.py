"""The shrinking challenge, which is a program of its own."""

from __future__ import annotations

from typing import Iterator

from processes import run
from setting import REFUTE, BenchError, Options

PROGRAM = REFUTE.with_name("refute_challenge")


def prepare(options: Options) -> None:
    if not PROGRAM.exists():
        raise BenchError(f"{PROGRAM} is missing; `./run bench` builds it")


def measure(options: Options) -> Iterator[str]:
    yield run([PROGRAM]).expect(0).output.strip()
