"""What an option turns out to be worth, for one way that the dice might fall.

Worth is a whole number, so that sums of it are the same on every Python.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from wutherwyld.runtime.frames import named
from wutherwyld.runtime.symbols import Routine
from wutherwyld.search.rng import Rng
from wutherwyld.search.states import state_key
from wutherwyld.simulation.careful.horizon import Horizon
from wutherwyld.simulation.careful.memory import Memory
from wutherwyld.simulation.careful.samples import Dice, Samples
from wutherwyld.simulation.careful.trial_games import TrialGame, Trials

# An ending outweighs any prospects. A game in progress is worth about 0, so the player stakes it
# on a gamble only if it is more than three times as likely to win as to lose.
WON, LOST = 2**80, -3 * 2**80
_STALLING = LOST * 9 // 10  # coming back to the same question, no better off
_REPEATING = LOST // 12  # for each time that the real game has been in a state before
_FREE_RETRIES = 6  # repeats that are not counted if dice were rolled, since a retry may be right

_MENUS_COMPARED = 1  # inside one option; each more would multiply the cost
_LARGEST_MENU = 48  # a menu inside an option is not looked into if it has more options
_MOST_CHOICES = 30  # that one option is followed through


class OutOfBudget(Exception):
    pass


class Outcome(NamedTuple):
    worth: int
    certain: bool  # no dice affected it


class _Scope(NamedTuple):
    """How much further to look."""

    horizon: Horizon
    extra_choices: int  # beyond the horizon
    menus: int  # how many more to compare the options of, before the horizon


@dataclass
class _LaterMenu:
    """What is known of the options of a question that is met while looking ahead."""

    totals: list[int]
    certain: dict[int, Outcome] = field(default_factory=dict)
    meetings: int = 0


class Lookahead(Trials):
    """Looks ahead from one question. Its methods raise PlayError if `prospects` goes wrong."""

    def __init__(self, game: TrialGame, prospects: Routine, memory: Memory, rng: Rng) -> None:
        super().__init__()
        self.game, self._prospects, self._memory = game, prospects, memory
        self._samples = Samples(rng)
        # Later questions are answered on other dice than they are then played with. Otherwise
        # the player would seem to know what the dice will show.
        self._later_samples, self._later_samples_used = Samples(rng), 0
        self._later_menus: dict[Hashable, _LaterMenu] = {}
        self._horizons = Horizon.of_options(game, memory.recent_options)
        # Each option's first step in the first sample. One with no dice serves for every sample.
        first_dice = self._samples.dice(0)
        self._first_steps = [self.after(game, option, first_dice) for option in game.options]
        self.budget = 0  # `sample` raises OutOfBudget once `cost` is over this
        self.saw_ending = False
        self.stopped_short = False  # of an ending, in any sample
        self.prospects_now = self.prospects(game)

    def prospects(self, game: TrialGame) -> int:
        return self.value_of(game, self._prospects)

    def back_at_once(self, place: int) -> TrialGame | None:
        """The game after an option, if it comes straight back to this question with no dice."""
        after = self._first_steps[place]
        return after if after and self._is_back(after) else None

    def sample(self, place: int, number: int, extra_choices: int) -> Outcome:
        scope = _Scope(self._horizons[place], extra_choices, _MENUS_COMPARED)
        dice, game = self._samples.dice(number), self._first_steps[place]
        if number and (game is None or game.rolled):
            game = self.after(self.game, self.game.options[place], dice)
        return self._step_worth(self.game, game, dice, scope, 0)

    def _is_back(self, game: TrialGame) -> bool:
        if game.rolled or not game.question or not self.game.question:
            return False
        then, now = named(self.game.question), named(game.question)
        return now.block is then.block and now.call.back is then.call.back

    def _step_worth(
        self, start: TrialGame, game: TrialGame | None, dice: Dice, scope: _Scope, choices: int
    ) -> Outcome:
        """The worth of the choice that led from `start` to `game`, after so many earlier ones."""
        before = start
        while game is not None:
            if self.cost > self.budget:
                raise OutOfBudget
            choices += 1
            if outcome := self._state_worth(game, dice, scope, choices):
                return Outcome(outcome.worth, outcome.certain and game.rolled == start.rolled)
            before, game = game, self.after(game, game.options[0], dice)
        # A fault is neither sought nor avoided, as a person could not foresee it.
        return Outcome(self.prospects(before), certain=False)

    def _state_worth(
        self, game: TrialGame, dice: Dice, scope: _Scope, choices: int
    ) -> Outcome | None:
        """None means to go on, with the first option."""
        if game.ended_at and not game.over and choices < _MOST_CHOICES:
            return None  # an ending may ask questions, and is no safe place to stop
        if game.over or game.ended_at:
            self.saw_ending = True
            return Outcome(
                (WON if game.is_winning else LOST) + self.prospects(game) - choices, True
            )
        if repeats := self._memory.times_at(game, beyond=_FREE_RETRIES if game.rolled else 0):
            penalty = _REPEATING * repeats + (_STALLING if self._is_back(game) else 0)
            return Outcome(self.prospects(game) + penalty, True)
        horizon, extra_choices, menus = scope
        if horizon.is_passed(game):
            if extra_choices:
                further = _Scope(horizon, extra_choices - 1, menus)
                return self._menu_worth(game, dice, further, choices, past_horizon=True)
        elif choices < _MOST_CHOICES:
            if len(game.options) == 1 or game.at_routine_menu:
                return None
            if menus and len(game.options) <= _LARGEST_MENU:
                further = _Scope(horizon, extra_choices, menus - 1)
                return self._menu_worth(game, dice, further, choices, past_horizon=False)
        worth, self.stopped_short = self.prospects(game), True
        stalled = worth <= self.prospects_now and self._is_back(game)
        return Outcome(worth + (_STALLING if stalled else 0), True)

    def _menu_worth(
        self, game: TrialGame, dice: Dice, scope: _Scope, choices: int, past_horizon: bool
    ) -> Outcome:
        """What a later question is worth, if it is answered well."""

        horizons = Horizon.of_options(game, self._memory.recent_options) if past_horizon else None

        def worth(place: int, dice: Dice) -> Outcome:
            own = scope._replace(horizon=horizons[place]) if horizons else scope
            following = self.after(game, game.options[place], dice)
            return self._step_worth(game, following, dice, own, choices)

        places = range(len(game.options))
        key = state_key(game), scope.extra_choices, past_horizon or scope.horizon.option
        menu = self._later_menus.setdefault(key, _LaterMenu([0] * len(places)))
        menu.meetings += 1
        # Its options are compared again only at the 1st, 2nd, 4th, 8th... meeting.
        if menu.meetings.bit_count() == 1:
            other_dice = self._later_samples.dice(self._later_samples_used)
            self._later_samples_used += 1
            for place in places:
                outcome = menu.certain.get(place) or worth(place, other_dice)
                menu.totals[place] += outcome.worth
                if outcome.certain:
                    menu.certain[place] = outcome
        best = max(places, key=menu.totals.__getitem__)
        outcome = menu.certain.get(best) or worth(best, dice)
        return Outcome(outcome.worth, len(menu.certain) == len(places))
