"""The solutions in solutions/, and how a person would compile and start each."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from builds import OPTIMIZED
from processes import run
from setting import HERE

SOLUTIONS = HERE / "solutions"


@dataclass(frozen=True)
class Language:
    name: str
    suffix: str
    runtime: str = ""

    def solution(self, stem: str) -> Path:
        return SOLUTIONS / ((stem.title() if self.suffix == ".java" else stem) + self.suffix)

    def command_for(self, source: Path, folder: Path) -> list[object]:
        """Compiles into the folder where that is needed, and gives the command that runs it."""
        if self.suffix == ".cpp":
            run([*OPTIMIZED, source, "-o", folder / source.stem]).expect(0)
            return [folder / source.stem]
        if self.suffix == ".java":
            run(["javac", "-d", folder, source]).expect(0)
            return [self.runtime, "-cp", folder, source.stem]
        return [self.runtime, source]


LANGUAGES = [
    Language("C++", ".cpp"),
    Language("Python", ".py", "python3"),
    Language("JavaScript", ".js", "node"),
    Language("Java", ".java", "java"),
]
