"""Walks a compiled routine."""

from collections.abc import Iterator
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
