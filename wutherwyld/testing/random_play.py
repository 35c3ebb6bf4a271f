"""Seeded random games that look for faults.

Uniform choices seldom get far into a story, so these games lean three ways: towards options
that few games have tried; towards a few favourites of each game's own, which finds what takes
the same choice many times; and every other game sets out from a place where an earlier one was
offered a little-tried option, with new dice.
"""

from collections import Counter, deque
from dataclasses import dataclass
from typing import NamedTuple

from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.runtime.code import Code, Lookup
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Option
from wutherwyld.runtime.machine import Machine
from wutherwyld.testing import stepping
from wutherwyld.testing.rng import Rng
from wutherwyld.testing.stepping import Choice, FaultKey, OptionKey, named_key

_UNTRIED = 40  # how many times likelier an untried option is than a well-worn one
_FAVOURITE = (1, 1, 1, 2, 8)  # each game gives each option one of these weights
_EVEN_AFTER = 500  # past this a game has no leanings, which might be all that keeps it going
_PANELS_EVERY = 8
_MOST_OPENINGS = 5_000
_SLOW_LIMITS = ("step-limit", "shown-limit", "list-limit", "text-limit")


@dataclass
class FoundFault:
    """A fault, and the shortest game so far that met it."""

    diagnostic: Diagnostic
    seed: int
    moves: list[Choice]
    games: int = 1


class _Trail(NamedTuple):
    """A game's moves, last first, so that games which branch share their past."""

    move: Choice
    before: "_Trail | None"


class _Place(NamedTuple):
    machine: Machine
    seed: int
    trail: _Trail | None
    length: int


class RandomPlay:
    def __init__(self, code: Code, seed: int) -> None:
        self.code, self._seed = code, seed
        self.catches: dict[FaultKey, FoundFault] = {}
        self.games = self.choices = 0
        self._tried = Counter[OptionKey]()
        self._offered = Counter[OptionKey]()
        self._openings: dict[OptionKey, tuple[_Place, Option]] = {}

    @property
    def stuck(self) -> bool:
        """Whether to give up: each game that is endless, or runs into a limit, takes too long."""
        return any(code == stepping.ENDLESS or code in _SLOW_LIMITS for code, _ in self.catches)

    def play(self) -> None:
        """Play one more game."""
        rng = Rng(self._seed, self.games)
        self.games += 1
        if self.games % 2 == 0 and self._openings:
            rarest = min(self._openings, key=self._tried.__getitem__)
            place, option = self._openings[rarest]
            self._play_on(place, rng, Choice(option, rng.fresh()))
            return
        seed = rng.seed()
        try:
            machine = stepping.begin(self.code, seed)
            stepping.draw_panels(machine)
        except PlayError as error:
            self._caught(error.diagnostics[0], seed, None)
        else:
            self._play_on(_Place(machine, seed, None, 0), rng, None)

    def _play_on(self, place: _Place, rng: Rng, move: Choice | None) -> None:
        machine, seed, trail, length = place
        taste = Lookup[OptionKey, int](lambda _: rng.pick(_FAVOURITE))
        lately = deque([machine.menu], maxlen=1_000)
        while not machine.over:
            if length == stepping.LONGEST:
                return self._caught(stepping.never_ends(lately), seed, trail)
            if move is None:
                place = _Place(machine, seed, trail, length)
                move = Choice(self._choice(place, rng, taste), machine.dice)
            self._tried[named_key(move.option)] += 1
            self.choices += 1
            trail, length = _Trail(move, trail), length + 1
            try:
                machine, move = stepping.advance(machine, *move), None
                if machine.over or rng.below(_PANELS_EVERY) == 0:
                    stepping.draw_panels(machine)
            except PlayError as error:
                return self._caught(error.diagnostics[0], seed, trail)
            lately.append(machine.menu)
        return None

    def _choice(self, place: _Place, rng: Rng, taste: dict[OptionKey, int]) -> Option:
        options = place.machine.options
        if place.length >= _EVEN_AFTER:
            return rng.pick(options)
        weights = []
        for option in options:
            key = named_key(option)
            if key in self._openings or len(self._openings) < _MOST_OPENINGS:
                # Each place where it was on offer is as likely as any other to be the one kept.
                self._offered[key] += 1
                if rng.below(self._offered[key]) == 0:
                    self._openings[key] = place, option
            weights.append(taste[key] * (1 + _UNTRIED // (1 + self._tried[key])))
        return options[rng.weighted(weights)]

    def _caught(self, diagnostic: Diagnostic, seed: int, trail: _Trail | None) -> None:
        moves = []
        while trail:
            moves.append(trail.move)
            trail = trail.before
        moves.reverse()
        catch = self.catches.setdefault(
            stepping.fault_of(diagnostic), FoundFault(diagnostic, seed, moves, 0)
        )
        catch.games += 1
        if len(moves) < len(catch.moves):
            catch.diagnostic, catch.seed, catch.moves = diagnostic, seed, moves
