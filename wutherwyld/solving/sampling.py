"""Plays sample games, for the part of a story that was not walked."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from wutherwyld.diagnostics.limits import STEPS
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.frames import Step
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds.groups import Faces
from wutherwyld.runtime.symbols import Value
from wutherwyld.search.rng import Rng
from wutherwyld.search.stepping import MOST_CHOICES, FaultKey, OptionKey
from wutherwyld.solving.explorer import Explorer, Menu, Outcome, check_of
from wutherwyld.solving.facts import View
from wutherwyld.solving.graph import Graph
from wutherwyld.solving.habits import Habits
from wutherwyld.solving.legs import Point, Way
from wutherwyld.solving.plays import Policy
from wutherwyld.solving.routes import Route, chose

_FEWEST_GAMES, _MOST_GAMES = 8, 10_000  # for one estimate
_WORK_FOR_FEWEST = 300_000
_WORK_A_CHOICE, _WORK_A_LEG = 60, 10
_LEAST_WORK_A_GAME = 2_000_000  # a game that outlasts this, and its share, is taken not to end


class Sample(NamedTuple):
    outcome: Outcome
    first_menu: Sequence[OptionKey]
    left_the_graph: bool = False
    left_first: bool = False  # before any menu


class Roller(Explorer):
    """Rolls its own dice, and never pauses."""

    def _run_from(self, step: Step) -> None:
        while following := step[0](self, step[1], step[2]):
            step = self._step = following

    def _among(self, count: int) -> int:
        return Machine.draw(self, count) - 1

    def total(self, count: int, sides: int, keep: int = 0) -> int:
        return Machine.total(self, count, sides, keep)

    def roll(self, count: int, sides: int) -> Faces:
        if self.steps < 0:
            self.overrun()
        return super().roll(count, sides)

    def unordered_pool(self, count: int, sides: int) -> Faces:
        self.idly("pool", count, sides)
        return self.draws[-1] if count else ()  # type: ignore[return-value]


class Sampler:
    """Follows a policy as far as the graph goes, and then its habits. With none, it is random."""

    def __init__(self, graph: Graph, worth: Callable[[Outcome], float]) -> None:
        self._graph, self._legs, self._worth = graph, graph.legs, worth
        self._roller = Roller(self._legs.machine.reduced, self._legs.machine.watched)
        self._rng = Rng(0)
        self._habits = Habits(self._rng)
        self._work = 0
        # The shortest game that met each fault, or that stopped with no ending.
        self.routes: dict[FaultKey | None, Route] = {}

    @cached_property
    def first_games(self) -> list[Sample]:
        """Random ones, which tell what the unwalked part is like. None, if all was walked."""
        work = self._legs.budget.for_sampling // 5
        return self.games(None, None, work) if self._graph.unwalked else []

    def games(self, policy: Policy | None, first: OptionKey | None, work: int) -> list[Sample]:
        """As many as this much work allows. `first` is taken if the first menu offers it."""
        games, start, budget = list[Sample](), self._work, self._legs.budget
        while len(games) < _MOST_GAMES:
            games.append(game := self._game(policy, first))
            self._habits.learn(self._taken, self._worth(game.outcome))
            budget.report()
            allowed = min(work, budget.for_sampling)  # which falls if it is stopped
            if len(games) < _FEWEST_GAMES:
                allowed = 4 * allowed + _WORK_FOR_FEWEST
            if self._work - start > allowed:
                break
        return games

    def _game(self, policy: Policy | None, first: OptionKey | None) -> Sample:
        self._route: Route = []
        self._first, self._first_menu = first, list[OptionKey]()
        self._taken = Counter[OptionKey]()
        point, state = self._legs.start, 0
        for _ in range(MOST_CHOICES):
            taken: list[Way] = []
            point, state = self._legs.settle(point, state, taken)
            self._route += [draw for way in taken for draw in way.draws]
            self._work += _WORK_A_LEG * (1 + len(taken))
            position = self._graph.find(point, state)
            if position is not None and point.outcome:
                return Sample(point.outcome, self._first_menu)
            if position is None or not (targets := self._graph.targets[position]):
                left_first = not self._first_menu
                outcome = self._beyond(point, state, at_random=policy is None)
                return Sample(outcome, self._first_menu, True, left_first)
            if point.menu:
                best = None if policy is None else targets.index(policy[position])
                point = point.options[self._choose(point.menu, best)]
            elif leg := self._legs.find(point, state):
                way = leg[self._rng.weighted([1 + int(way.chance * 2**40) for way in leg])]
                point, state = way.point, state & way.kept | way.written
                self._route += way.draws
        return Sample(Outcome(endless=True), self._first_menu)

    def _choose(self, menu: Menu, best: int | None) -> int:
        place = best if best is not None else 0 if menu.asks else self._rng.below(len(menu.keys))
        if not self._first_menu:
            self._first_menu += menu.keys
            place = menu.keys.index(self._first) if self._first in menu.keys else place
        self._route.append(chose(menu, place))
        self._taken[menu.keys[place]] += 1
        return place

    def _beyond(self, point: Point, state: int, at_random: bool) -> Outcome:
        m, view = self._roller, View(self._legs.facts, state)
        m.dice = self._rng.dice_state()
        arrived = point.outcome or point.menu
        until = self._work + _LEAST_WORK_A_GAME + self._legs.budget.for_sampling // 4
        try:
            if point.step:
                arrived = self._play(view, point.step, point.result)
            for _ in range(MOST_CHOICES):
                if not isinstance(arrived, Menu) or self._work > until:
                    break
                best = None if at_random else self._habits.choose(arrived.keys, self._taken)
                arrived = self._play(view, arrived.steps[self._choose(arrived, best)], None)
        except PlayError as error:
            arrived = self._legs.failure(error)
        if not isinstance(arrived, Outcome):
            return Outcome(endless=True)
        if arrived.ending is None:
            known = self.routes.get(arrived.fault, self._route)
            self.routes[arrived.fault] = min(known, self._route, key=len)
        return arrived

    def _play(self, view: View, step: Step, result: Value) -> Menu | Outcome | None:
        m = self._roller
        for _ in range(2):  # the move, and then its check
            try:
                m.go(view, step, result)
            finally:
                self._route += m.draws
                self._work += _WORK_A_CHOICE + STEPS - m.steps
            if m.arrived:
                break
            step = check_of(m.ending if m.over else m.offered())
        return m.arrived
