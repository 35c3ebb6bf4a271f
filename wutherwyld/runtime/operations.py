"""What generated code calls to work on numbers and lists, with each limit enforced."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import NoReturn, cast

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.limits import LARGEST, SMALLEST
from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.state import State
from wutherwyld.runtime.symbols import Thing, Value

Items = tuple[Value, ...]
# Long text counts as steps too, or a loop could fill memory with it.
CHARACTERS_A_STEP = 100


def fit(number: int) -> int:
    if SMALLEST <= number <= LARGEST:
        return number
    raise Fault(Code.OVERFLOW, "This number is too large.", f"The largest is {LARGEST:,}.")


def magnitude(number: int) -> int:
    return fit(abs(number))


def divide(number: int, by: int) -> int:
    return fit(number // _divisor(by))


def remainder(number: int, by: int) -> int:
    return number % _divisor(by)


def _divisor(by: int) -> int:
    if by == 0:
        raise Fault(Code.DIVISION_BY_ZERO, "This divides by zero.")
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


def charge_items(m: State, items: Items) -> Items:
    """Count a step for each item."""
    m.steps -= len(items)
    if m.steps < 0:
        m.overrun()
    return items


def charge_deeply(m: State, items: Items) -> Items:
    """Count a step for all that comparing these items could look at."""
    m.steps -= len(items)
    if items and (inner := type(items[0])) in (tuple, str):
        for item in items:
            if inner is tuple:
                charge_deeply(m, item)
            else:
                m.steps -= len(item) // CHARACTERS_A_STEP
    if m.steps < 0:
        m.overrun()
    return items


def charge_text(m: State, text: str) -> str:
    """Count the steps of going through a text."""
    m.steps -= len(text) // CHARACTERS_A_STEP
    if m.steps < 0:
        m.overrun()
    return text


def new_list(m: State, items: Iterable[Value]) -> Items:
    """A new list."""
    result = tuple(items)
    m.steps -= len(result)
    if m.steps < 0 or len(result) > limits.ITEMS:
        _room_for(len(result))
        m.overrun()
    return result


def _room_for(count: int) -> None:
    if count > limits.ITEMS:
        raise Fault(Code.LIST_LIMIT, f"A list holds at most {limits.ITEMS:,} items.")


def span(m: State, low: int, high: int) -> Items:
    _room_for(high - low + 1)
    return charge_items(m, tuple(range(low, high + 1)))


def concatenate(m: State, *lists: Items) -> Items:
    m.steps -= (count := sum(map(len, lists)))
    if m.steps < 0 or count > limits.ITEMS:
        _room_for(count)
        m.overrun()
    return sum(lists, ())


def append(m: State, items: Items, more: Items) -> Items:
    """`+=`, which is charged for what it adds and a little for the copying."""
    _room_for(len(items) + len(more))
    m.steps -= len(items) >> 7
    return items + charge_items(m, more)


def remove(m: State, items: Items, item: Value) -> Items:
    place = index(m, items, item)
    return items[: place - 1] + items[place:] if place else items


def item_at(items: Items, place: int) -> Value:
    if 1 <= place <= len(items):
        return items[place - 1]
    hint = "Lists are counted from 1." if place < 1 else ""
    raise Fault(Code.BAD_INDEX, f"There is no item {place} in a list of {len(items)}.", hint)


def replace(m: State, items: Items, places: tuple[int, ...], value: Value) -> Items:
    """A list with one item changed, however deep in it."""
    place, deeper = places[0], places[1:]
    old = item_at(items, place)
    m.steps -= len(items) >> 6
    return (
        *items[: place - 1],
        replace(m, old, deeper, value) if deeper else value,
        *items[place:],
    )


def index(m: State, items: Items, item: Value) -> int:
    return items.index(item) + 1 if item in charge_deeply(m, items) else 0


def count(m: State, items: Items, item: Value) -> int:
    return charge_deeply(m, items).count(item)


def total(m: State, numbers: Items) -> int:
    return fit(sum(charge_items(m, numbers)))


def in_order(m: State, numbers: Items) -> Items:
    return tuple(sorted(charge_items(m, numbers)))


def any_of(m: State, conditions: Items) -> bool:
    return any(charge_items(m, conditions))


def all_of(m: State, conditions: Items) -> bool:
    return all(charge_items(m, conditions))


def least_of(m: State, items: Items) -> Value:
    return min(_not_empty(m, items, "min"))


def greatest_of(m: State, items: Items) -> Value:
    return max(_not_empty(m, items, "max"))


def first(things: Items) -> Value:
    return things[0] if things else None


def _not_empty(m: State, items: Items, function: str) -> Items:
    if not items:
        raise Fault(
            Code.EMPTY_LIST, f"`{function}` was given an empty list.", "Check its `len` first."
        )
    return charge_items(m, items)


def missing(user: str) -> NoReturn:
    raise Fault(Code.NONE, f"{user} was given `none`.", "Check `!= none` first.")


def pool(m: State, dice: int, sides: int) -> Items:
    if not (0 <= dice <= limits.DICE and 1 <= sides <= limits.SIDES):
        hint = f"A pool is 0 to {limits.DICE:,} dice, of 1 to {limits.SIDES:,} sides."
        raise Fault(Code.BAD_DICE, f"{dice} dice of {sides} sides cannot be rolled.", hint)
    return m.roll(dice, sides) if dice else ()


def pick(m: State, items: Items) -> Value:
    if len(items) > 1:
        return m.note_chosen(items[m.draw(len(items)) - 1])
    return _not_empty(m, items, "pick")[0]


def shuffle(m: State, items: Items) -> Items:
    shuffled = list(charge_items(m, items))
    for last in range(len(items) - 1, 0, -1):
        other = m.draw(last + 1) - 1
        shuffled[last], shuffled[other] = shuffled[other], shuffled[last]
    return cast(Items, m.note_chosen(tuple(shuffled)))


def visits(m: State, thing: Thing | None) -> int:
    return m.marks.get(thing or missing("`visits`"), 0)


def reordered(order: tuple[int, ...], written: Items) -> Items:
    """Arguments, worked out as they were written, in the order of the parameters."""
    return tuple(written[place] for place in order)


def dispatch(
    functions: Mapping[Thing, Callable[..., Value]], m: State, depth: int, *arguments: Value
) -> Value:
    """Call a thing's own formula or part. The thing is the first argument."""
    return functions[arguments[0]](m, depth, *arguments)
