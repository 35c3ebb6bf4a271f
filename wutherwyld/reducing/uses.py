"""How much of a value can steer play, and so how much of it tells positions apart."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import partial

from wutherwyld.runtime.symbols import Lookup, Value


class Need(Enum):
    LENGTH = auto()  # of a list
    ITEMS = auto()  # how often a variable's list holds each item, asked of one item at a time
    UNORDERED = auto()  # all of a list but its order
    WHOLE = auto()


# A number is a cap: all values from there up are alike. None is no use at all.
Use = Need | int | None
Simplifier = Callable[[Value], Value]


def joined(uses: Iterable[Use]) -> Use:
    """The least use that covers all of these."""
    given = {use for use in uses if use is not None}
    if len(given) < 2:
        return next(iter(given), None)
    caps = [use for use in given if isinstance(use, int)]
    if len(caps) == len(given):
        return max(caps)
    return Need.WHOLE if caps or Need.WHOLE in given else Need.UNORDERED


def simplifier(use: Use) -> Simplifier | None:
    """Gives one value for all those that this use cannot tell apart. None if it tells all apart."""
    if isinstance(use, int):
        return partial(_capped, use)
    if use is Need.LENGTH:
        return _blanked
    if use is Need.UNORDERED:
        ranks: Lookup[Value, int] = Lookup(lambda _: len(ranks))
        return partial(_sorted, ranks)
    return None


# A local that has not been set yet holds None.


def _capped(cap: int, number: Value) -> Value:
    return min(number, cap) if type(number) is int else number


def _blanked(items: Value) -> Value:
    return (None,) * len(items) if type(items) is tuple else items


def _sorted(ranks: dict[Value, int], items: Value) -> Value:
    return tuple(sorted(items, key=ranks.__getitem__)) if type(items) is tuple else items
