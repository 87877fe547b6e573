"""Finds the function or method to call, without running any of the solution."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .failure import LoadError
from .names import FUNCTIONS, Names, blocks, reachable


class Definition:
    """A top-level name, or a method of the top-level class `owner`."""

    def __init__(self, owner: str, name: str, node: ast.AST) -> None:
        self.owner = owner
        self.name = name
        self.label = f"{owner}.{name}" if owner else name
        self.key = f".{name}" if owner else name  # How `Names` spells a use of it.
        self.node = node
        self.reads = Names(node).reads
        self.parameters = node.args if isinstance(node, (*FUNCTIONS, ast.Lambda)) else None
        decorators = map(ast.dump, getattr(node, "decorator_list", []))
        self.is_static = any("'staticmethod'" in decorator for decorator in decorators)

    def fits(self, arity: int) -> bool:
        if self.parameters is None or None in self.parameters.kw_defaults:
            return False
        given = arity + bool(self.owner and not self.is_static)
        most = len(self.parameters.posonlyargs) + len(self.parameters.args)
        least = most - len(self.parameters.defaults)
        return least <= given and (given <= most or self.parameters.vararg is not None)

    def signature(self) -> str:
        names = [parameter.arg for parameter in self.parameters.args] if self.parameters else []
        return f"{self.label}({', '.join(names[bool(self.owner and not self.is_static):])})"


class Outline:
    """What a file defines, and what each definition uses."""

    def __init__(self, tree: ast.Module, file_name: str) -> None:
        self._file_name = file_name
        # As in Python, the last definition of a name is the one that counts.
        self._by_label = {found.label: found for found in _definitions(tree.body)}
        self.definitions = list(self._by_label.values())
        self.uses: dict[str, set[str]] = {}
        for found in self.definitions:
            self.uses.setdefault(found.key, set()).update(found.reads - {found.owner})

    def find_entry(self, arity: int, entry: str, hint: str) -> Definition:
        named = self._named(entry or hint)
        if entry and not named:
            raise self._error(f"has no function named {entry}", self._functions())
        if named:
            fitting = [found for found in named if found.fits(arity) or not found.parameters]
            if not fitting:
                raise self._error(f"has no {entry or hint} that takes {_arguments(arity)}", named)
            return self._only(fitting)
        solutions = [
            found for found in self._named("solution") if found.fits(arity) or _is_opaque(found)
        ]
        if solutions:
            return self._only([found for found in solutions if not found.owner] or solutions)
        fitting = [found for found in self._functions() if found.fits(arity)]
        fitting = [found for found in fitting if self._may_be_entry(found, arity)]
        if not fitting:
            raise self._error(f"has no function that takes {_arguments(arity)}", self._functions())
        return self._only(self._without_helpers(fitting) or fitting)

    def _named(self, name: str) -> list[Definition]:
        if name in self._by_label:
            return [self._by_label[name]]
        return [found for found in self.definitions if found.name == name]

    def _functions(self) -> list[Definition]:
        return [
            found
            for found in self.definitions
            if found.parameters and not found.name.startswith("__")
        ]

    def _may_be_entry(self, found: Definition, arity: int) -> bool:
        if not found.owner:
            return not found.name.startswith("test_")
        constructor = self._by_label.get(f"{found.owner}.__init__")
        can_call = found.is_static or constructor is None or constructor.fits(0)
        return can_call and not found.name.startswith(("_", "test_"))

    def _without_helpers(self, candidates: list[Definition]) -> list[Definition]:
        helpers = set()
        for caller in candidates:
            used = reachable(caller.reads - {caller.owner}, self.uses) - {caller.owner}
            helpers |= {
                found
                for found in candidates
                if found is not caller
                and (found.owner in used or (found.key in used and found.key != caller.key))
            }
        return [found for found in candidates if found not in helpers]

    def _only(self, candidates: list[Definition]) -> Definition:
        candidates = [found for found in candidates if found.owner == "Solution"] or candidates
        if len(candidates) > 1:
            raise self._error("has several functions that could be the solution", candidates)
        return candidates[0]

    def _error(self, problem: str, candidates: list[Definition]) -> LoadError:
        if not candidates:
            return LoadError(f"{self._file_name} {problem}. This problem's solution is a function.")
        listed = ", ".join(found.signature() for found in candidates)
        return LoadError(
            f"{self._file_name} {problem}. Candidates: {listed}. Pick one with --entry NAME."
        )


def _arguments(count: int) -> str:
    return f"{count} argument{'' if count == 1 else 's'}"


def _is_opaque(found: Definition) -> bool:
    """Whether only running the file can tell if this is a function: an alias or an import."""
    if isinstance(found.node, ast.Call):
        return bool(found.node.args) and not isinstance(found.node.args[0], ast.Constant)
    return isinstance(found.node, (ast.Name, ast.Attribute, ast.ImportFrom))


def _definitions(body: list[ast.stmt], owner: str = "") -> Iterator[Definition]:
    functions = set()
    for statement in body:
        if isinstance(statement, FUNCTIONS):
            functions.add(statement.name)
            yield Definition(owner, statement.name, statement)
        elif isinstance(statement, ast.ClassDef) and not owner:
            yield Definition("", statement.name, statement)
            yield from _definitions(statement.body, statement.name)
        elif isinstance(statement, (ast.Assign, ast.AnnAssign)) and statement.value:
            is_lambda = isinstance(statement.value, ast.Lambda)
            for name in Names(statement).binds:
                # `f = cache(f)` and `f = f(1, 2)` leave the signature to the `def`.
                if is_lambda or name not in functions:
                    yield Definition(owner, name, statement.value)
        elif isinstance(statement, ast.ImportFrom):
            for name in Names(statement).binds:
                yield Definition(owner, name, statement)
        elif not (isinstance(statement, ast.If) and "__name__" in Names(statement.test).reads):
            for block in blocks(statement):
                yield from _definitions(block, owner)
