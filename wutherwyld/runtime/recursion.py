"""Lends a story more of Python's stack while it needs it, and then puts the limit back.

A story's own limit on calls must be met before Python's. Nearly all play stays shallow, so the
host's limit is raised only around a call that is deep.
"""

import sys
from collections.abc import Callable
from threading import Lock, get_ident
from typing import TypeVar

from wutherwyld.diagnostics import limits

_Result = TypeVar("_Result")

# Calls this deep fit in Python's usual limit, unless each is inside many comprehensions.
SHALLOW_CALLS, SHALLOW_COMPREHENSIONS = 40, 2
# A call takes at most ten of Python's frames, and each comprehension two more.
_MORE_FRAMES = limits.CALLS * (10 + 2 * limits.NESTING)

_lock = Lock()
_threads: set[int] = set()  # those that have borrowed


def has_room() -> bool:
    return get_ident() in _threads


def with_room(function: Callable[..., _Result], *arguments: object) -> _Result:
    if has_room():
        return function(*arguments)
    with _lock:
        if not _threads:
            sys.setrecursionlimit(sys.getrecursionlimit() + _MORE_FRAMES)
        _threads.add(get_ident())
    try:
        return function(*arguments)
    finally:
        with _lock:
            _threads.remove(get_ident())
            if not _threads:
                sys.setrecursionlimit(sys.getrecursionlimit() - _MORE_FRAMES)
