"""Seeded random games that look for faults.

Uniform choices seldom get far into a story, so these games are biased in three ways:

- They prefer options that few games have tried.
- Each game has a few favourite options, which finds faults that need one choice many times.
- Every other game resumes an earlier one, at the least tried option, with new dice. It is played
  to its end only if it soon takes an option that no finished game has taken.
"""

from collections import defaultdict, deque
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.runtime.bodies import WrittenOption
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import written_as
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.search import stepping
from wutherwyld.search.rng import Rng
from wutherwyld.search.states import SLOW_FAULTS, cost_of
from wutherwyld.search.stepping import FaultKey, coarse_key

_UNTRIED_WEIGHT = 40  # how many times likelier an untried option is than a much tried one
_FAVOURITE_WEIGHTS = (1, 1, 1, 2, 8)  # each game gives each option one of these
_UNIFORM_AFTER = 500  # choices, since the bias might be all that keeps a game going
_MOST_RESUME_POINTS = 5_000
_RESUMED_CHOICES = 40
# A panel can cost far more than a choice. Each is drawn so often that it adds about 1/25
# to the cost of play. A choice counts as at least so costly, so small stories draw theirs often.
_PANEL_SHARE, _LEAST_CHOICE_COST = 25, 400


class Pick(NamedTuple):
    """One choice: the option's index, and the state of the dice that it was played with."""

    place: int
    dice: int


@dataclass(frozen=True)
class FoundFault:
    """A fault, and the shortest game so far that met it."""

    diagnostic: Diagnostic
    seed: int
    picks: list[Pick]
    panel: str | None  # the panel that was being drawn, if the fault is in one
    games: int = 1  # that met it


@dataclass
class Findings:
    """What some games found. It is plain data, so a worker process can return it."""

    games: int = 0
    choices: int = 0
    cost: int = 0
    faults: dict[FaultKey, FoundFault] = field(default_factory=dict)

    @property
    def too_slow(self) -> bool:
        """Whether to stop: every game that is endless, or runs into a limit, takes seconds."""
        codes = {fault.diagnostic.code for fault in self.faults.values()}
        return stepping.ENDLESS in codes or not codes.isdisjoint(SLOW_FAULTS)

    def add_fault(self, fault: FoundFault) -> None:
        key = stepping.fault_key(fault.diagnostic)
        if known := self.faults.get(key):
            shorter = fault if len(fault.picks) < len(known.picks) else known
            fault = replace(shorter, games=known.games + fault.games)
        self.faults[key] = fault

    def add(self, other: "Findings") -> None:
        self.games += other.games
        self.choices += other.choices
        self.cost += other.cost
        for fault in other.faults.values():
            self.add_fault(fault)


# A game's last pick and the history before it, so that resumed games share their beginning.
_History = tuple[int, int, "_History"] | None


@dataclass(slots=True)
class _Game:
    machine: Machine
    seed: int
    length: int = 0
    history: _History = None

    def fork(self) -> "_Game":
        return _Game(self.machine.fork(), self.seed, self.length, self.history)


class RandomPlayer:
    """Plays games one after another, each guided by those before it."""

    def __init__(self, story: LinkedStory, seed: int) -> None:
        self.story, self.seed = story, seed
        self.findings = Findings()
        self._tried = defaultdict[Hashable, int](int)
        self._offered = defaultdict[Hashable, int](int)
        self._resume_points: dict[Hashable, tuple[_Game, int]] = {}
        self._in_finished_games: set[WrittenOption] = set()
        self._in_any_game: set[WrittenOption] = set()
        self._panel_waits = dict.fromkeys(story.panels, 0)  # the cost of play until each is drawn

    def branch(self) -> "RandomPlayer":
        """A player with this one's experience, and no findings yet."""
        other = RandomPlayer(self.story, self.seed)
        other._tried, other._offered = self._tried.copy(), self._offered.copy()
        other._resume_points = self._resume_points.copy()
        other._in_finished_games = self._in_finished_games.copy()
        other._in_any_game = self._in_any_game.copy()
        return other

    def play(self, number: int) -> None:
        """Play one game. Its number decides its random choices."""
        rng = Rng(self.seed, number)
        self.findings.games += 1
        if number % 2 and self._resume_points:
            least_tried = min(self._resume_points, key=self._tried.__getitem__)
            game, place = self._resume_points[least_tried]
            game = game.fork()
            game.machine.dice = rng.dice_state()
            self._play_on(game, rng, resumed_with=place)
            return
        seed = rng.seed()
        try:
            game = _Game(stepping.begin(self.story, seed), seed)
        except PlayError as error:
            self.findings.add_fault(FoundFault(error.diagnostics[0], seed, [], None))
        else:
            if self._panels_work(game, rng, every_one=number == 0):
                self._play_on(game, rng)

    def _play_on(self, game: _Game, rng: Rng, resumed_with: int | None = None) -> None:
        favourites = defaultdict[Hashable, int](partial(rng.pick, _FAVOURITE_WEIGHTS))
        machine, taken = game.machine, set[WrittenOption]()
        last_menus = deque([machine.menu], maxlen=1_000)
        may_stop_at = None if resumed_with is None else game.length + _RESUMED_CHOICES
        while not machine.over:
            if game.length == stepping.MOST_CHOICES:
                self._found(stepping.endless_game(last_menus), game)
                return
            if game.length == may_stop_at and taken <= self._in_finished_games:
                return
            place = self._choose(game, rng, favourites) if resumed_with is None else resumed_with
            taken.add(written_as(machine.options[place]))
            if not self._choice_works(game, place, rng):
                return
            resumed_with = None
            last_menus.append(machine.menu)
        self._in_finished_games |= taken
        try:
            stepping.require_ending(machine)
        except PlayError as error:
            self._found(error.diagnostics[0], game)

    def _choice_works(self, game: _Game, place: int, rng: Rng) -> bool:
        """Make a choice, and tell whether it met no fault."""
        machine, option = game.machine, game.machine.options[place]
        if is_new := written_as(option) not in self._in_any_game:
            self._in_any_game.add(written_as(option))
        self._tried[coarse_key(option)] += 1
        self.findings.choices += 1
        game.length, game.history = game.length + 1, (place, machine.dice, game.history)
        try:
            stepping.advance_in_place(machine, option)
        except PlayError as error:
            self._found(error.diagnostics[0], game)
            return False
        self.findings.cost += cost_of(machine)
        return self._panels_work(game, rng, is_new or machine.over)

    def _choose(self, game: _Game, rng: Rng, favourites: dict[Hashable, int]) -> int:
        options, resume_points = game.machine.options, self._resume_points
        if game.length >= _UNIFORM_AFTER:
            return rng.below(len(options))
        weights, lot, kept = [], rng.dice_state(), None
        for place, option in enumerate(options):
            key = coarse_key(option)
            if len(resume_points) < _MOST_RESUME_POINTS or key in resume_points:
                # Reservoir sampling: each time that it was offered is as likely to be kept.
                self._offered[key] = times = self._offered[key] + 1
                if lot % times == 0:
                    kept = kept or game.fork()
                    resume_points[key] = kept, place
            weights.append(favourites[key] * (1 + _UNTRIED_WEIGHT // (1 + self._tried[key])))
        return rng.weighted(weights)

    def _panels_work(self, game: _Game, rng: Rng, every_one: bool) -> bool:
        """Draw some panels, or every one, since a player may open any at any question."""
        choice_cost, waits = max(cost_of(game.machine), _LEAST_CHOICE_COST), self._panel_waits
        for name, wait in waits.items():
            waits[name] = wait - choice_cost
            if every_one or wait < choice_cost:
                try:
                    cost = cost_of(game.machine.drawing(name))
                except PlayError as error:
                    self._found(error.diagnostics[0], game, name)
                    return False
                waits[name] = rng.below(2 * _PANEL_SHARE * cost)
                self.findings.cost += cost
        return True

    def _found(self, diagnostic: Diagnostic, game: _Game, panel: str | None = None) -> None:
        picks, history = [], game.history
        while history:
            place, dice, history = history
            picks.append(Pick(place, dice))
        self.findings.add_fault(FoundFault(diagnostic, game.seed, picks[::-1], panel))
