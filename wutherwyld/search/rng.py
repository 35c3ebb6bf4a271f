"""Random numbers for the tools: the same on every Python, and separate from a game's dice."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain, count
from typing import TypeVar

from wutherwyld.runtime import dice

_Item = TypeVar("_Item")


class Rng:
    def __init__(self, seed: int, *stream: int) -> None:
        """One seed gives an unrelated sequence for each list of `stream` numbers."""
        state = seed
        for number in (*stream, 0):
            state = dice.draw(state, 2**64)[1] - 1 + number
        runs = map(dice.outputs, count(dice.position_of(state), dice.RUN))
        self._outputs = chain.from_iterable(map(reversed, runs))

    def below(self, limit: int) -> int:
        return next(self._outputs) * limit >> 64

    def dice_state(self) -> int:
        """Any state that a game's dice can have."""
        return next(self._outputs)

    def seed(self) -> int:
        """A seed that is short enough to type."""
        return self.below(10**9)

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[self.below(len(items))]

    def weighted(self, weights: Sequence[int]) -> int:
        """An index, as likely as its weight."""
        totals = list(accumulate(weights))
        return bisect_right(totals, self.below(totals[-1]))

    def shuffled(self, items: Sequence[_Item]) -> list[_Item]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]
