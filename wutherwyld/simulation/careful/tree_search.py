"""Searches for winning endings, in a story with no `prospects` to go by.

This is Monte Carlo tree search: games are imagined to their end, the choices near the present
leaning towards what has won so far, and the rest at random.
"""

from collections.abc import Hashable
from itertools import accumulate
from math import sqrt
from operator import mul

from wutherwyld.runtime.errors import PlayError
from wutherwyld.simulation.careful.trial_games import TrialGame, blind_luck
from wutherwyld.testing.rng import Rng
from wutherwyld.testing.search import cost_of, cost_of_fault, state_key

_LONGEST = 200  # choices in one imagined game
_MOST_GAMES = 300
_UNDECIDED = 0.1  # a game that is not over by then: it is not lost, but it is going nowhere
_PATIENCE = 0.99  # a win is worth this much less for each choice it takes, and a loss less bad
_CURIOSITY = 0.5


class _Node:
    def __init__(self, options: int) -> None:
        self.tries = [0] * options
        self.totals = [0.0] * options
        self.after: dict[tuple[int, Hashable], _Node] = {}
        self.sure: int | None = None  # an option that wins with no dice at all
        self.settled: set[int] = set()  # options that lose with no dice at all

    def mean(self, place: int) -> float:
        return self.totals[place] / self.tries[place] if self.tries[place] else 0.0

    def next_to_try(self, places: list[int]) -> int:
        if self.sure is not None:
            return self.sure
        places = [place for place in places if place not in self.settled] or places
        spur = _CURIOSITY * sqrt(sqrt(sum(self.tries)))
        return max(
            places,
            key=lambda p: self.mean(p) + spur / sqrt(self.tries[p]) if self.tries[p] else 9.0,
        )


class TreeSearch:
    """One decision."""

    def __init__(self, game: TrialGame, rng: Rng) -> None:
        self._game, self._rng, self._luck = game, rng, blind_luck(rng)
        self._root = _Node(len(game.options))
        self.work = 0

    def best(self, places: list[int], allowance: int) -> int:
        """The best of the options in these places."""
        root = self._root
        for played in range(_MOST_GAMES):
            if root.sure is not None:
                return root.sure
            open_ = [place for place in places if place not in root.settled]
            if len(open_) < 2 or (played >= len(places) and self.work > allowance):
                break
            self._descend(root, self._game, places, 0)
        open_ = [place for place in places if place not in root.settled]
        return max(open_ or places, key=root.mean)

    def _descend(self, node: _Node, game: TrialGame, places: list[int], length: int) -> float:
        place = node.next_to_try(places)
        following = self._then(game, place)
        certain = following is not None and following.position == game.position
        if following is None or following.over or length >= _LONGEST // 2:
            worth = self._play_out(following, length + 1)
            won = following is not None and following.won
            lost = following is not None and following.over and not won
        else:
            key, count = (place, state_key(following)), len(following.options)
            if child := node.after.get(key):
                worth = self._descend(child, following, list(range(count)), length + 1)
            else:
                child = node.after[key] = _Node(count)
                worth = self._play_out(following, length + 1)
            won, lost = child.sure is not None, len(child.settled) == count
        if certain and won:
            node.sure = place
        elif certain and lost:
            node.settled.add(place)
        node.tries[place] += 1
        node.totals[place] += worth
        return worth

    def _play_out(self, game: TrialGame | None, length: int) -> float:
        while game and not game.over and length < _LONGEST:
            game, length = self._then(game, self._rng.below(len(game.options))), length + 1
        if game is None or not game.over:
            return _UNDECIDED
        soon = _SOONNESS[length]
        return 0.5 + soon / 2 if game.won else _UNDECIDED * (1 - soon)

    def _then(self, game: TrialGame, place: int) -> TrialGame | None:
        """None for a fault, which is for the real game to meet."""
        try:
            following = game.then(game.options[place], self._luck)
        except PlayError as error:
            self.work += cost_of_fault(error)
            return None
        self.work += cost_of(following)
        return following


# Multiplied out, since `**` may round differently from one platform to another.
_SOONNESS = list(accumulate([_PATIENCE] * _LONGEST, mul, initial=1.0))
