"""How values, prices and changes are put into words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.operations import CHARACTERS_A_STEP, Items, charge_items, charge_text
from wutherwyld.runtime.state import State
from wutherwyld.runtime.symbols import Cell, Symbol, Table, Thing, Value
from wutherwyld.text.emphasis import unmarked

_FEW_PIECES = 16


def text(m: State, *pieces: str) -> str:
    return joined(m, pieces)


def joined(m: State, pieces: Sequence[str], between: str = "") -> str:
    """Many pieces are measured first, since together they might not fit in memory."""
    if len(pieces) > _FEW_PIECES:
        _refuse_if_long(sum(map(len, pieces)) + len(between) * (len(pieces) - 1))
    if len(whole := between.join(pieces)) >= CHARACTERS_A_STEP or m.steps < 0:
        _refuse_if_long(len(whole))
        charge_text(m, whole)
    return whole


def _refuse_if_long(length: int) -> None:
    if length > limits.TEXT:
        raise Fault(Code.TEXT_LIMIT, f"A text holds at most {limits.TEXT:,} characters.")


def show(m: State, depth: int, value: Value) -> str:
    if type(value) is Thing and value.title:
        return m.title(depth, value.title, value)
    if type(value) is str:
        return value
    if isinstance(value, Symbol):
        if isinstance(value, Table) and value.title:
            return m.title(depth, value.title, None)
        return named(m.story.words, value.name)
    words = m.story.words
    if isinstance(value, tuple):
        if len(value) < 2:
            return show(m, depth, value[0]) if value else words["nothing"]
        most = join(m, depth, value[:-1], words["comma"])
        return text(m, most, words["and"], show(m, depth, value[-1]))
    if value is None or isinstance(value, bool):
        return words[str(value).lower()]
    return str(value)


@cache
def spaced(name: str) -> str:
    """A name as prose. Copies of one thing are not told apart."""
    return name.partition("#")[0].replace("_", " ").strip()


def named(words: Mapping[str, str], name: str) -> str:
    """A name as the player reads it."""
    return words.get(f"name {spaced(name)}") or spaced(name)


def join(m: State, depth: int, items: Items, between: str) -> str:
    return joined(m, [show(m, depth, item) for item in charge_items(m, items)], between)


def length(m: State, words: str) -> int:
    return len(unmarked(charge_text(m, words)))


def name_of(m: State, depth: int, cell: Cell) -> str:
    title = cell.variable.title
    return m.title(depth, title, cell.thing) if title else named(m.story.words, cell.variable.name)


def price(m: State, depth: int, bill: Iterable[tuple[Cell, int]]) -> str:
    parts = tuple([_cost(m, depth, cell, amount) for cell, amount in bill if amount])
    return show(m, depth, parts) if parts else ""


def _cost(m: State, depth: int, cell: Cell, amount: int) -> str:
    words = m.story.words["price"].format(amount=amount, title=name_of(m, depth, cell))
    if note := cell.variable.price_note:
        words += m.title(depth, note, cell.thing)
    return words


def change(m: State, depth: int, cell: Cell, old: Value, new: Value) -> str:
    """The announcement of a change; empty if there is nothing to tell."""
    title, words = name_of(m, depth, cell), m.story.words
    if type(new) is int:
        return title and words["number_changed"].format(title=title, by=f"{new - old:+}", now=new)
    if isinstance(new, tuple):
        now = words["semicolon"].join(
            words[verb].format(items=show(m, depth, items))
            for verb, items in (("gained", _beyond(new, old)), ("lost", _beyond(old, new)))
            if items
        )
        if not now:
            return ""
    elif isinstance(new, bool):
        now = words["yes" if new else "no"]
    else:
        now = title and show(m, depth, new)
    return title and words["value_changed"].format(title=title, now=now)


def _beyond(items: Items, others: Items) -> Items:
    """What one list holds more often than another. Equal items stand together."""
    spare = dict.fromkeys(items, 0)
    for item in items:
        spare[item] += 1
    for item in others:
        spare[item] = spare.get(item, 0) - 1
    return tuple([item for item, count in spare.items() for _ in range(count)])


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
