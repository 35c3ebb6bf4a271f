"""The tools' own rng: the same on every Python, and apart from the dice of any game."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

from wutherwyld.runtime import dice

_Item = TypeVar("_Item")


class Rng:
    def __init__(self, seed: int, *branches: int) -> None:
        """Each list of `branches` gives a stream unrelated to any other, and to the seed's own."""
        self._state = seed & dice.MASK
        for branch in branches:
            self._state = (self.fresh() + branch) & dice.MASK
        self._state = self.fresh()

    def below(self, limit: int) -> int:
        self._state, face = dice.draw(self._state, limit)
        return face - 1

    def fresh(self) -> int:
        """A state for a game's dice."""
        return self.below(2**64)

    def seed(self) -> int:
        """A seed that is short enough to type."""
        return self.below(10**9)

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[self.below(len(items))]

    def weighted(self, weights: Sequence[int]) -> int:
        """An index, as likely as its weight."""
        mark = self.below(sum(weights))
        return next(index for index, total in enumerate(accumulate(weights)) if mark < total)

    def shuffled(self, items: Sequence[_Item]) -> list[_Item]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]
