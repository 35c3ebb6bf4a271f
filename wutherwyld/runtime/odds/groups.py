"""Groups the ways that several dice can fall, so that those a story cannot tell apart run once."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from wutherwyld.runtime.dice import faces_of

Faces = tuple[int, ...]
# For each group, one of its ways and how many it has.
Groups = list[tuple[Faces, int]]
_MOST_WORK = 100_000  # groups times sides, over all the dice


class TooMany(Exception):
    pass


class Readings(NamedTuple):
    """What a roll has been seen to read from its pools. See `compiler.pool_reads`."""

    reads: frozenset[str] = frozenset()  # of "sum", "max", "min", "faces" and "order"
    cuts: tuple[int, ...] = ()  # the numbers that single faces are compared with, in order


@lru_cache(maxsize=32)
def pool_groups(count: int, sides: int, readings: Readings) -> Groups:
    reads, cuts = readings
    if "faces" in reads:
        return _grouped(count, sides, lambda faces: faces)
    totals = [total for total in (sum, max, min) if total.__name__ in reads]

    def key(faces: Faces) -> Hashable:
        sides_of_cuts = [(bisect_left(faces, cut), bisect_right(faces, cut)) for cut in cuts]
        return *[total(faces) for total in totals], *sides_of_cuts

    return _grouped(count, sides, key)


@lru_cache(maxsize=32)
def total_groups(count: int, sides: int, keep: int) -> list[tuple[int, int]]:
    """Each total that `State.total` can give, and in how many ways."""
    kept = slice(-keep, None) if keep >= 0 else slice(-keep)
    ways: dict[int, int] = {}
    for faces, weight in _grouped(count, sides, (lambda faces: faces[kept]) if keep else sum):
        ways[sum(faces[kept])] = ways.get(sum(faces[kept]), 0) + weight
    return list(ways.items())


def _grouped(count: int, sides: int, key: Callable[[Faces], Hashable]) -> Groups:
    """Add one die at a time. Faces are kept sorted, and those with one key must stay alike."""
    groups: Groups = [((), 1)]
    work = 0
    for to_come in range(count, 0, -1):
        more_work = len(groups) * len(faces_of(sides))  # no later die takes less
        if work + to_come * more_work > _MOST_WORK:
            raise TooMany
        work += more_work
        merged: dict[Hashable, tuple[Faces, int]] = {}
        for faces, ways in groups:
            for face in faces_of(sides):
                at = bisect_right(faces, face)
                more = (*faces[:at], face, *faces[at:])
                first, so_far = merged.get(same := key(more), (more, 0))
                merged[same] = first, so_far + ways
        groups = list(merged.values())
    return groups
