"""Searches for winning endings, in a story with no `prospects` to go by.

This is Monte Carlo tree search. Trial games are played to their end: their first choices favour
what has won so far, and the rest are random. A game's worth is from 0 to 1.
"""

from collections.abc import Hashable
from itertools import accumulate
from math import inf, sqrt
from operator import mul

from wutherwyld.search.rng import Rng
from wutherwyld.search.states import state_key
from wutherwyld.simulation.careful.samples import independent_dice
from wutherwyld.simulation.careful.trial_games import TrialGame, Trials

_MOST_CHOICES = 200  # in one trial game
_MOST_GAMES = 300
_UNFINISHED = 0.1  # the worth of a game that is not over by then, or that meets a fault
_EXPLORATION = 0.5
# By the number of choices: a later win is worth less, and a later loss is less bad. It is
# multiplied out, since `**` may round differently from one platform to another.
_DISCOUNT = list(accumulate([0.99] * _MOST_CHOICES, mul, initial=1.0))


class _Node:
    """A question, and what is known of each of its options."""

    def __init__(self, options: int) -> None:
        self.tries = [0] * options
        self.totals = [0.0] * options
        self.children: dict[tuple[int, Hashable], _Node] = {}
        # The options that win or lose with no dice at all.
        self.sure_win: int | None = None
        self.sure_losses: set[int] = set()

    def mean(self, place: int) -> float:
        return self.totals[place] / self.tries[place] if self.tries[place] else 0.0

    def not_lost(self, places: list[int]) -> list[int]:
        return [place for place in places if place not in self.sure_losses]

    def next_to_try(self, places: list[int]) -> int:
        if self.sure_win is not None:
            return self.sure_win
        bonus = _EXPLORATION * sqrt(sqrt(sum(self.tries)))
        return max(
            self.not_lost(places) or places,
            key=lambda p: self.mean(p) + bonus / sqrt(self.tries[p]) if self.tries[p] else inf,
        )


class TreeSearch(Trials):
    """Decides one question."""

    def __init__(self, game: TrialGame, rng: Rng) -> None:
        super().__init__()
        self._game, self._rng, self._dice = game, rng, independent_dice(rng)

    def best_option(self, places: list[int], budget: int) -> int:
        root = _Node(len(self._game.options))
        for played in range(_MOST_GAMES):
            if root.sure_win is not None:
                return root.sure_win
            if len(root.not_lost(places)) < 2 or (played >= len(places) and self.cost > budget):
                break
            self._descend(root, self._game, places, 0)
        return max(root.not_lost(places) or places, key=root.mean)

    def _descend(self, node: _Node, game: TrialGame, places: list[int], choices: int) -> float:
        place = node.next_to_try(places)
        following = self.after(game, game.options[place], self._dice)
        if following is None or following.over or choices >= _MOST_CHOICES // 2:
            worth = self._play_out(following, choices + 1)
            won = following is not None and following.won
            lost = following is not None and following.over and not won
        else:
            key, count = (place, state_key(following)), len(following.options)
            if child := node.children.get(key):
                worth = self._descend(child, following, list(range(count)), choices + 1)
            else:
                child = node.children[key] = _Node(count)
                worth = self._play_out(following, choices + 1)
            won, lost = child.sure_win is not None, len(child.sure_losses) == count
        if following is not None and following.rolled == game.rolled:
            if won:
                node.sure_win = place
            elif lost:
                node.sure_losses.add(place)
        node.tries[place] += 1
        node.totals[place] += worth
        return worth

    def _play_out(self, game: TrialGame | None, choices: int) -> float:
        while game and not game.over and choices < _MOST_CHOICES:
            game, choices = self.after(game, self._rng.pick(game.options), self._dice), choices + 1
        if game is None or not game.over:
            return _UNFINISHED
        discount = _DISCOUNT[choices]
        return 0.5 + discount / 2 if game.won else _UNFINISHED * (1 - discount)
