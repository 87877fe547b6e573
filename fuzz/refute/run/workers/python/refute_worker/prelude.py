"""The names that LeetCode imports for every solution. Only those in use are loaded."""

from __future__ import annotations

import builtins
from importlib import import_module

from .failure import LoadError

# Where two modules have a name, the earlier one gives it.
_STAR_IMPORTED = (
    "collections heapq math bisect functools itertools typing string copy operator random".split()
)
_SINGLE_NAMES = {
    "sys": "maxsize setrecursionlimit",
    "re": "findall finditer fullmatch match search split",
    "statistics": "mean median mode",
    "sortedcontainers": "SortedDict SortedList SortedSet",
}
_MODULES = {*_STAR_IMPORTED, "datetime", "io", "json", "re", "statistics", "sys"}


def prelude(unbound: set[str], file_name: str) -> dict[str, object]:
    """Returns values for those of the `unbound` names that the judge would provide."""
    wanted = {name for name in unbound if name[0] not in "._" and not hasattr(builtins, name)}
    values: dict[str, object] = {name: import_module(name) for name in wanted & _MODULES}
    for module_name, names in _SINGLE_NAMES.items():
        for name in wanted.intersection(names.split()):
            try:
                values[name] = getattr(import_module(module_name), name)
            except ImportError:
                raise LoadError(
                    f"{file_name} uses {name}, which needs the missing package {module_name}."
                ) from None
    for module_name in _STAR_IMPORTED:
        missing = wanted - values.keys()
        if not missing:
            break
        module = import_module(module_name)
        public = getattr(module, "__all__", dir(module))
        values.update({name: getattr(module, name) for name in missing.intersection(public)})
    for name in {"bisect", "copy", "random"} & values.keys():
        # These name both a module and a function in it; a solution may mean either.
        values[name] = _CallableModule(name)
    return values


class _CallableModule:
    def __init__(self, name: str) -> None:
        module = import_module(name)
        vars(self).update(vars(module))
        self._function = getattr(module, name)

    def __call__(self, *args: object, **keywords: object) -> object:
        return self._function(*args, **keywords)
