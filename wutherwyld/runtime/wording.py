"""How values, prices and changes are put into words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from wutherwyld import limits
from wutherwyld.check.symbols import Symbol, Table, Thing
from wutherwyld.emphasis import unmarked
from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.frames import Value
from wutherwyld.runtime.operations import CHARACTERS_A_STEP, Items, read, walk

if TYPE_CHECKING:
    from wutherwyld.runtime.code import Cell
    from wutherwyld.runtime.machine import Machine


def text(m: Machine, *pieces: str) -> str:
    _room_for(m, sum(map(len, pieces)))
    return "".join(pieces)


def _room_for(m: Machine, length: int) -> None:
    if length > limits.TEXT:
        raise Fault("text-limit", f"A text holds at most {limits.TEXT:,} characters.")
    m.steps -= length // CHARACTERS_A_STEP
    if m.steps < 0:
        m.overrun()


def show(m: Machine, depth: int, value: Value) -> str:
    if isinstance(value, Symbol):
        if isinstance(value, Thing) and value.title:
            return m.title(depth, value.title, value)
        if isinstance(value, Table) and value.title:
            return m.title(depth, value.title, None)
        return spaced(value.name)
    if isinstance(value, tuple):
        if len(value) < 2:
            return show(m, depth, value[0]) if value else "nothing"
        return text(m, join(m, depth, value[:-1], ", "), " and ", show(m, depth, value[-1]))
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return str(value)


def spaced(name: str) -> str:
    """A name as prose. Copies of one thing are not told apart."""
    return name.partition("#")[0].replace("_", " ").strip()


def join(m: Machine, depth: int, items: Items, between: str) -> str:
    words = [show(m, depth, item) for item in walk(m, items)]
    _room_for(m, sum(map(len, words)) + len(between) * max(len(words) - 1, 0))
    return between.join(words)


def length(m: Machine, words: str) -> int:
    return len(unmarked(read(m, words)))


def name_of(m: Machine, depth: int, cell: Cell) -> str:
    title = cell.variable.title
    return m.title(depth, title, cell.thing) if title else spaced(cell.variable.name)


def price(m: Machine, depth: int, bill: Iterable[tuple[Cell, int]]) -> str:
    parts = tuple(f"{amount} {name_of(m, depth, cell)}" for cell, amount in bill if amount)
    return show(m, depth, parts) if parts else ""


def change(m: Machine, depth: int, cell: Cell, old: Value, new: Value) -> str:
    """The announcement of a change; empty if there is nothing to tell."""
    title = name_of(m, depth, cell)
    if type(new) is int:
        return title and f"{title} {new - old:+}, now {new}"
    if isinstance(new, bool):
        return title and f"{title}: {'yes' if new else 'no'}"
    if not isinstance(new, tuple):
        return title and f"{title}: {show(m, depth, new)}"
    before, after = Counter[Value](old), Counter[Value](new)
    moves = [
        f"{verb} {show(m, depth, tuple(items.elements()))}"
        for verb, items in (("gained", after - before), ("lost", before - after))
        if items
    ]
    return title and f"{title}: {'; '.join(moves)}" if moves else ""


def exported(value: Value) -> Value:
    """A value as the Python API gives it."""
    if isinstance(value, tuple):
        return [exported(item) for item in value]
    if isinstance(value, Symbol):
        return value.name
    return unmarked(value) if isinstance(value, str) else value


def as_code(value: Value) -> str:
    """A value as it would be written in a story."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(as_code, value))}]"
    if isinstance(value, str):
        return '"' + "".join("\\" * (c in '"\\{*') + c for c in unmarked(value)) + '"'
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
