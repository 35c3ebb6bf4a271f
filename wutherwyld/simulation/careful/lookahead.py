"""What an option turns out to be worth, for one way that the dice might fall.

Worth is a whole number, so that sums of it are the same on every Python.
"""

from collections import Counter
from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from wutherwyld.check.symbols import Routine
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Option
from wutherwyld.simulation.careful.horizon import Horizon, Nesting
from wutherwyld.simulation.careful.memory import Memory
from wutherwyld.simulation.careful.trial_games import Luck, Samples, TrialGame, blind_luck
from wutherwyld.testing.rng import Rng
from wutherwyld.testing.search import cost_of, cost_of_fault, state_key

# An ending outweighs any prospects. A game in progress counts as three parts won, so only a
# gamble at better odds than that is worth ending it for.
WON, LOST = 2**80, -3 * 2**80
_DITHERING = LOST * 9 // 10  # coming straight back, no better off, only puts the choice off
_GOING_ROUND = LOST // 12  # for each time that it has stood in a position before
_FREE_RETRIES = 6  # where dice were rolled, trying again may well be right

_WIDTH = 48  # the most ways that the menus inside one option are tried
_LONGEST = 30  # the most questions that one option is followed through


class Spent(Exception):
    """The work has run out in mid-thought."""


class Outcome(NamedTuple):
    worth: int
    certain: bool  # no dice bore on it


class _Scope(NamedTuple):
    """How much further to look."""

    horizon: Horizon
    reach: int  # choices beyond the horizon
    width: int
    length: int  # choices so far


class _Trials(NamedTuple):
    """What has been learnt of each option of a menu that is met while looking ahead."""

    totals: list[int]
    certain: dict[int, Outcome]


class Lookahead:
    """Looks ahead from one question."""

    def __init__(
        self, game: TrialGame, prospects: Routine, nesting: Nesting, past: Memory, rng: Rng
    ) -> None:
        self.game, self._prospects, self._been = game, prospects, past.been
        self._horizon = partial(Horizon.of, nesting, past.recent)
        self._samples, self._blind = Samples(rng), blind_luck(rng)
        self._horizons = [self._horizon(game, option) for option in game.options]
        self._menus: dict[Hashable, _Trials] = {}
        self._meetings = Counter[Hashable]()
        self.ending_in_sight = self.more_to_see = False
        self.work = self.limit = 0
        self.now = self.judge(game)

    def judge(self, game: TrialGame) -> int:
        """Raises PlayError."""
        prospects, work = game.reckon(self._prospects)
        self.work += work
        return prospects

    def readied(self, place: int) -> TrialGame | None:
        """The game after an option, if that only comes straight back to this question."""
        after = self._then(self.game, self.game.options[place], self._blind)
        return after if after and self._is_back(after) else None

    def sample(self, place: int, sample: int, reach: int) -> Outcome:
        """Raises Spent."""
        scope = _Scope(self._horizons[place], reach, _WIDTH, 0)
        return self._taking(self.game, self.game.options[place], self._samples.luck(sample), scope)

    def _is_back(self, game: TrialGame) -> bool:
        asked, asking = self.game.question, game.question
        if not asked or not asking or game.position:
            return False
        return asking[0] is asked[0] and asking[1] is asked[1]

    def _then(self, game: TrialGame, option: Option, luck: Luck) -> TrialGame | None:
        try:
            following = game.then(option, luck)
        except PlayError as error:
            self.work += cost_of_fault(error)
            return None
        self.work += cost_of(following)
        return following

    def _taking(self, start: TrialGame, option: Option, luck: Luck, scope: _Scope) -> Outcome:
        game = start
        while True:
            if self.work > self.limit:
                raise Spent
            if (following := self._then(game, option, luck)) is None:
                # A fault is for the real game to meet, so it is neither sought nor shunned.
                return Outcome(self.judge(game), certain=False)
            game, scope = following, scope._replace(length=scope.length + 1)
            outcome = self._standing(game, luck, scope)
            if outcome is not None:
                return Outcome(outcome.worth, outcome.certain and game.position == start.position)
            option = game.options[0]

    def _standing(self, game: TrialGame, luck: Luck, scope: _Scope) -> Outcome | None:
        """What a position is worth, or None to go on with its menu's usual answer."""
        if game.over:
            self.ending_in_sight = True
            return Outcome((WON if game.won else LOST) + self.judge(game) - scope.length, True)
        position, passed = state_key(game), scope.horizon.is_passed(game)
        if (times := self._been.get(position, 0) - (_FREE_RETRIES if game.position else 0)) > 0:
            dithering = _DITHERING if self._is_back(game) else 0
            return Outcome(dithering + _GOING_ROUND * times + self.judge(game), True)
        if passed and scope.reach:
            return self._choosing(game, position, luck, scope._replace(reach=scope.reach - 1), True)
        if not passed and scope.length < _LONGEST:
            if len(game.options) == 1 or (game.menu and game.menu.routine):
                return None
            if width := scope.width // len(game.options):
                return self._choosing(game, position, luck, scope._replace(width=width), False)
        worth, self.more_to_see = self.judge(game), True
        return Outcome(worth + _DITHERING * (worth <= self.now and self._is_back(game)), True)

    def _choosing(
        self, game: TrialGame, position: Hashable, luck: Luck, scope: _Scope, afresh: bool
    ) -> Outcome:
        """What a later question is worth, if it is answered well.

        It is answered on other dice than it is then played with. To use the same ones would be
        to imagine a player who knows what they will show.
        """

        def taking(place: int, luck: Luck) -> Outcome:
            option = game.options[place]
            horizon = self._horizon(game, option) if afresh else scope.horizon
            return self._taking(game, option, luck, scope._replace(horizon=horizon))

        places = range(len(game.options))
        key = position, scope.reach, afresh or scope.horizon.option
        totals, certain = self._menus.setdefault(key, _Trials([0] * len(places), {}))
        self._meetings[key] += 1
        # It is thought over at the 1st, 2nd, 4th, 8th... meeting, and otherwise goes by habit.
        for place in places if self._meetings[key].bit_count() == 1 else ():
            outcome = certain.get(place) or taking(place, self._blind)
            totals[place] += outcome.worth
            if outcome.certain:
                certain[place] = outcome
        best = max(places, key=totals.__getitem__)
        outcome = certain.get(best) or taking(best, luck)
        return Outcome(outcome.worth, len(certain) == len(places))
