"""Stands in for the best play where nothing was walked: it takes what has done well so far.

It knows options, not positions, so the best play is at least as good, and may be much better.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import sqrt

from wutherwyld.search.rng import Rng
from wutherwyld.search.stepping import OptionKey

_DOUBT = 4.0  # the width of an option's luck, in standard errors of its mean worth
_WEARINESS = 0.4  # for each time that this game has taken an option, so that it leaves a loop
_FINENESS = 1_000


class Habits:
    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        # For each option: the games that took it, and their worth in all.
        self._games, self._worth = Counter[OptionKey](), defaultdict[OptionKey, float](float)

    def learn(self, taken: Collection[OptionKey], worth: float) -> None:
        """From one game, whose worth is from 0 to 1."""
        for option in taken:
            self._games[option] += 1
            self._worth[option] += worth

    def choose(self, options: Sequence[OptionKey], taken: Counter[OptionKey]) -> int:
        """The less is known of an option, the more chance has to do with it."""

        def appeal(place: int) -> float:
            games = self._games[option := options[place]] + 1
            mean = (self._worth.get(option, 0.0) + 0.5) / games
            luck = _DOUBT * (self._rng.below(_FINENESS) / _FINENESS - 0.5)
            return mean / (1 + _WEARINESS * taken[option]) + luck * sqrt(mean * (1 - mean) / games)

        return max(range(len(options)), key=appeal)
