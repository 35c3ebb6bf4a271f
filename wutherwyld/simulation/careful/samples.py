"""The dice of trial games.

A few samples must say a lot, so they are not independent. Every option is tried with the same
ones, so that differences between options are not luck. And they are stratified: in three samples
a roll has one low, one middling and one high total, and in six samples a d6 shows every face.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product

from wutherwyld.runtime.dice import faces_of
from wutherwyld.search.rng import Rng

# The faces of a roll, given how many dice were rolled before it, its dice and their sides.
Dice = Callable[[int, int, int], tuple[int, ...]]

_SCALE = 6 * 2**40  # a quantile is a whole number below this
_MOST_OUTCOMES = 1_300  # a pool with more is stratified die by die, and not by its total


class Samples:
    """An endless list of ways for the dice to fall."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._quantiles: dict[tuple[int, int], tuple[list[int], Iterator[int]]] = {}

    def dice(self, sample: int) -> Dice:
        return partial(self._faces, sample)

    def _faces(self, sample: int, rolled: int, count: int, sides: int) -> tuple[int, ...]:
        if count == 1:
            faces = faces_of(sides)
            return (faces[self._quantile(sample, rolled, sides) * len(faces) // _SCALE],)
        if outcomes := _outcomes_by_total(count, sides):
            return outcomes[self._quantile(sample, rolled, sides) * len(outcomes) // _SCALE]
        return tuple(self._faces(sample, rolled + die, 1, sides)[0] for die in range(count))

    def _quantile(self, sample: int, rolled: int, sides: int) -> int:
        if (rolled, sides) not in self._quantiles:
            self._quantiles[rolled, sides] = [], _stratified(self._rng)
        drawn, more = self._quantiles[rolled, sides]
        while len(drawn) <= sample:
            drawn.append(next(more))
        return drawn[sample]


def _stratified(rng: Rng) -> Iterator[int]:
    """Quantiles. Each three come one from each third, and each six one from each sixth."""
    while True:
        halves = [rng.below(2) for _ in range(3)]
        for other_half in (0, 1):
            for third in rng.shuffled(range(3)):
                sixth = 2 * third + (halves[third] ^ other_half)
                yield sixth * (_SCALE // 6) + rng.below(_SCALE // 6)


@cache
def _outcomes_by_total(count: int, sides: int) -> list[tuple[int, ...]]:
    """Every way that a pool can fall, lowest total first, or none if there are too many."""
    if len(faces_of(sides)) ** count > _MOST_OUTCOMES:
        return []
    return sorted(product(faces_of(sides), repeat=count), key=sum)


def independent_dice(rng: Rng) -> Dice:
    def roll(_: int, count: int, sides: int) -> tuple[int, ...]:
        faces = faces_of(sides)
        return tuple([faces[rng.below(len(faces))] for _ in range(count)])

    return roll
