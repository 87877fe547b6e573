"""Keeps the worker's own frames from counting against the solution's recursion limit."""

import sys
from types import FrameType

_set_limit = sys.setrecursionlimit
_get_limit = sys.getrecursionlimit
_worker_depth = 0


def get_limit() -> int:
    return _get_limit() - _worker_depth


def set_limit(limit: int) -> None:
    _set_limit(min(limit + _worker_depth, max(limit, 2**31 - 1)))


def discount_worker_frames(still_to_come: int) -> None:
    """Discounts the caller's stack, and the calls `still_to_come` between it and the solution."""
    global _worker_depth
    limit = get_limit()
    _worker_depth = still_to_come
    frame: "FrameType | None" = sys._getframe(1)
    while frame is not None:
        _worker_depth += 1
        frame = frame.f_back
    set_limit(limit)
    vars(sys).update(getrecursionlimit=get_limit, setrecursionlimit=set_limit)
