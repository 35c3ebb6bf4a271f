"""Walks a compiled routine."""

from collections.abc import Iterable, Iterator
from typing import Any

from wutherwyld.runtime.bodies import Body


def instructions_in(body: Body) -> Iterator[Any]:
    """Each statement and expression, before those inside it."""
    for block in body.compiled["blocks"]:
        yield from walk(block["statements"])


def walk(code: Any) -> Iterator[Any]:
    """The same, of any instruction or list of them."""
    if code and isinstance(code[0], str):
        yield code
        if code[0] == "constant":
            return
    for part in code:
        if isinstance(part, list | tuple):
            yield from walk(part)


def statements_in(statements: Iterable[Any]) -> Iterator[Any]:
    """Each statement, before those inside it. This is much quicker than `walk`."""
    for statement in statements:
        yield statement
        if statement[0] == "branch":
            for _, body in statement[1]:
                yield from statements_in(body)
        elif statement[0] in ("loop", "each"):
            yield from statements_in(statement[-1])
