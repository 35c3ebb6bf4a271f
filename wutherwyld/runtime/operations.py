"""What built code calls to work on numbers and lists, with each limit enforced."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NoReturn

from wutherwyld import limits
from wutherwyld.check.symbols import Table, Thing
from wutherwyld.limits import LARGEST, SMALLEST
from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.frames import Value

if TYPE_CHECKING:
    from wutherwyld.runtime.machine import Machine

Items = tuple[Value, ...]
# Long text counts as steps too, or a loop could fill memory with it.
CHARACTERS_A_STEP = 100


def fit(number: int) -> int:
    if SMALLEST <= number <= LARGEST:
        return number
    raise Fault("overflow", "This number is too large.", f"The largest is {LARGEST:,}.")


def divide(number: int, by: int) -> int:
    return fit(number // _divisor(by))


def remainder(number: int, by: int) -> int:
    return number % _divisor(by)


def _divisor(by: int) -> int:
    if by == 0:
        raise Fault("division-by-zero", "This divides by zero.")
    return by


_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "%": remainder,
}


def fold(operators: str, result: int, *operands: int) -> int:
    """A long chain of arithmetic, which would nest too deeply as Python's own."""
    for sign, operand in zip(operators, operands, strict=True):
        result = fit(_OPERATORS[sign](result, operand))
    return result


def walk(m: Machine, items: Items) -> Items:
    """Count a step for each item."""
    m.steps -= len(items)
    if m.steps < 0:
        m.overrun()
    return items


def touch(m: Machine, items: Items) -> Items:
    """Count a step for all that comparing these items could look at."""
    m.steps -= len(items)
    if items and (inner := type(items[0])) in (tuple, str):
        for item in items:
            if inner is tuple:
                touch(m, item)
            else:
                m.steps -= len(item) // CHARACTERS_A_STEP
    if m.steps < 0:
        m.overrun()
    return items


def read(m: Machine, text: str) -> str:
    """Count the steps of going through a text."""
    m.steps -= len(text) // CHARACTERS_A_STEP
    if m.steps < 0:
        m.overrun()
    return text


def made(m: Machine, items: Iterable[Value]) -> Items:
    """A new list."""
    result = tuple(items)
    _room_for(len(result))
    return walk(m, result)


def _room_for(count: int) -> None:
    if count > limits.ITEMS:
        raise Fault("list-limit", f"A list holds at most {limits.ITEMS:,} items.")


def span(m: Machine, low: int, high: int) -> Items:
    _room_for(high - low + 1)
    return walk(m, tuple(range(low, high + 1)))


def concatenate(m: Machine, *lists: Items) -> Items:
    _room_for(sum(map(len, lists)))
    return made(m, (item for items in lists for item in items))


def append(m: Machine, items: Items, more: Items) -> Items:
    """`+=`, which is charged for what it adds and a little for the copying."""
    _room_for(len(items) + len(more))
    m.steps -= len(items) >> 7
    return items + walk(m, more)


def remove(m: Machine, items: Items, item: Value) -> Items:
    place = index(m, items, item)
    return items[: place - 1] + items[place:] if place else items


def item_at(items: Items, place: int) -> Value:
    if 1 <= place <= len(items):
        return items[place - 1]
    hint = "Lists are counted from 1." if place < 1 else ""
    raise Fault("bad-index", f"There is no item {place} in a list of {len(items)}.", hint)


def replace(m: Machine, items: Items, places: tuple[int, ...], value: Value) -> Items:
    """A list with one item changed, however deep in it."""
    place, deeper = places[0], places[1:]
    old = item_at(items, place)
    m.steps -= len(items) >> 6
    return (
        *items[: place - 1],
        replace(m, old, deeper, value) if deeper else value,
        *items[place:],
    )


def index(m: Machine, items: Items, item: Value) -> int:
    return items.index(item) + 1 if item in touch(m, items) else 0


def count(m: Machine, items: Items, item: Value) -> int:
    return touch(m, items).count(item)


def first(things: Items) -> Value:
    return things[0] if things else None


def filled(m: Machine, items: Items, function: str) -> Items:
    if not items:
        raise Fault(
            "empty-list", f"`{function}` was given an empty list.", "Check its `len` first."
        )
    return walk(m, items)


def missing(user: str) -> NoReturn:
    raise Fault("none", f"{user} was given `none`.", "Check `!= none` first.")


def row(m: Machine, table: Table | None, number: int) -> Items:
    table = table or missing("`[...]`")
    rows = table.rows
    if number not in rows:
        hint = f"Its rows are {rows[0]}..{rows[-1]}."
        raise Fault("bad-index", f"There is no row {number} in `{table}`.", hint)
    return m.code.rows[table].of[number]


def every(m: Machine, table: Table | None) -> Items:
    return m.code.rows[table or missing("`every`")].things


def roll(m: Machine, table: Table | None) -> Value:
    if table is None:
        missing("`roll`")
    die = table.dice[0][1]
    if die.count > 1 or m.script or m.roller:
        things = m.code.rows[table].of[sum(m.roll(die.count, die.sides))]
    else:
        things = m.code.rows[table].of[m.draw(die.sides)]
    return things[0] if len(things) == 1 else pick(m, things)


def pool(m: Machine, dice: int, sides: int) -> Items:
    if not (0 <= dice <= limits.DICE and 1 <= sides <= limits.SIDES):
        hint = f"A pool is 0 to {limits.DICE:,} dice, of 1 to {limits.SIDES:,} sides."
        raise Fault("bad-dice", f"{dice} dice of {sides} sides cannot be rolled.", hint)
    return m.roll(dice, sides) if dice else ()


def pick(m: Machine, items: Items) -> Value:
    if len(items) > 1:
        return items[m.draw(len(items)) - 1]
    return filled(m, items, "pick")[0]


def shuffle(m: Machine, items: Items) -> Items:
    shuffled = list(walk(m, items))
    for last in range(len(items) - 1, 0, -1):
        other = m.draw(last + 1) - 1
        shuffled[last], shuffled[other] = shuffled[other], shuffled[last]
    return tuple(shuffled)


def visits(m: Machine, thing: Thing | None) -> int:
    return m.marks.get(thing or missing("`visits`"), 0)


def reordered(order: tuple[int, ...], *written: Value) -> list[Value]:
    """Arguments, worked out as they were written, in the order of the parameters."""
    return [written[place] for place in order]


def dispatch(
    functions: Mapping[Thing, Callable[..., Value]], m: Machine, depth: int, *arguments: Value
) -> Value:
    """Call a thing's own formula or part. The thing is the first argument."""
    return functions[arguments[0]](m, depth, *arguments)
