"""Sets of whole numbers, as sorted ranges. A set may hold too much, but never too little."""

from collections.abc import Iterable
from math import inf

Ranges = tuple[tuple[float, float], ...]

ANY: Ranges = ((-inf, inf),)
_MAX_RANGES = 24  # past this many ranges the last gaps are filled, so that no step is slow


def between(low: float, high: float) -> Ranges:
    return ((low, high),) if low <= high else ()


def union(sets: Iterable[Ranges]) -> Ranges:
    merged: list[tuple[float, float]] = []
    for low, high in sorted(pair for ranges in sets for pair in ranges):
        if merged and (low <= merged[-1][1] + 1 or len(merged) == _MAX_RANGES):
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def both(one: Ranges, other: Ranges) -> Ranges:
    return union(between(max(a, c), min(b, d)) for a, b in one for c, d in other)


def outside(low: float, high: float) -> Ranges:
    return union([between(-inf, low - 1), between(high + 1, inf)])


def plus(one: Ranges, other: Ranges) -> Ranges:
    return between(one[0][0] + other[0][0], one[-1][1] + other[-1][1]) if one and other else ANY


def negated(ranges: Ranges) -> Ranges:
    return tuple((-high, -low) for low, high in reversed(ranges))


def only(ranges: Ranges) -> float | None:
    """The number in a set of one."""
    return ranges[0][0] if len(ranges) == 1 and ranges[0][0] == ranges[0][1] else None


def such_that(operator: str, other: Ranges) -> Ranges:
    """Every x for which `x OPERATOR y` can hold, with y one of `other`."""
    low, high = other[0][0], other[-1][1]
    match operator:
        case "==":
            return other
        case "!=":
            return ANY if only(other) is None else outside(low, low)
        case "<" | "<=":
            return between(-inf, high - (operator == "<"))
    return between(low + (operator == ">"), inf)
