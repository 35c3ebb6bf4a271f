"""Points of a story, and the legs of play between them.

A point is where play stands: the calls in progress, with their live locals. A position is a point
and a state. A leg is run once for all the states that agree on the facts that it reads.

Those reads also say which facts are dead. A point `needs` a fact if some leg from it reads the
fact, or leads on to a point that needs it without writing it first.
"""

from collections.abc import Hashable
from math import prod
from typing import NamedTuple

from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.diagnostics.limits import STEPS
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.frames import ARGUMENTS, BACK, GROUND, Step
from wutherwyld.runtime.machine import finish, start_play
from wutherwyld.runtime.odds.groups import TooMany
from wutherwyld.runtime.symbols import Thing, Value
from wutherwyld.search.stepping import FaultKey, fault_key
from wutherwyld.solving.budget import Budget
from wutherwyld.solving.explorer import Draw, Explorer, Menu, Outcome, check_of
from wutherwyld.solving.facts import Facts, View

_MOST_RUNS = 50_000  # of one leg
_WORK_A_RUN, _WORK_A_FACT = 40, 2
_WORK_A_POINT, _WORK_A_WAY = 150, 40  # for the memory that they take
_MOST_TABLES = 8  # of a point, before each new one is by all that the others are
_MOST_PASSED = 50  # legs with one way, in a row


class Way(NamedTuple):
    """One way for a leg to go. The state after it is `state & kept | written`."""

    chance: float
    point: "Point"
    kept: int
    written: int
    draws: tuple[Draw, ...]  # one fall of the dice that goes this way


Leg = tuple[Way, ...]  # empty if it is not known


class Point:
    """It has a step to run, or a menu, or an outcome."""

    __slots__ = ("legs", "like", "menu", "needs", "options", "outcome", "result", "sources", "step")

    def __init__(self, step: Step | None = None, result: Value = None) -> None:
        self.step, self.result = step, result
        self.menu: Menu | None = None
        self.options: list[Point] = []
        self.outcome: Outcome | None = None
        self.legs: dict[int, dict[int, Leg]] = {}  # by the bits that were read, then by their value
        self.needs = 0
        self.like = self  # the first point that differs only in its locals
        self.sources: dict[Point, int] = {}  # those that lead here, and the bits that they may keep

    def need(self, bits: int) -> None:
        pending = [(self, bits)]
        while pending:
            point, bits = pending.pop()
            if bits := bits & ~point.needs:
                point.needs |= bits
                pending += [(source, bits & kept) for source, kept in point.sources.items()]

    def lead_to(self, other: "Point", kept: int) -> None:
        other.sources[self] = other.sources.get(self, 0) | kept
        self.need(other.needs & kept)


class Legs:
    def __init__(self, machine: Explorer, facts: Facts, played: Thing, budget: Budget) -> None:
        self.machine, self.facts, self.budget = machine, facts, budget
        self.start = Point((start_play, GROUND, ((finish, GROUND, (None,)), played)))
        self.varied = 0  # the bits that are set in any state
        self.faults: dict[FaultKey, Diagnostic] = {}
        self.too_many = False  # whether a leg was given up for its number of ways
        self._points: dict[Hashable, Point] = {}
        self._first_alike: dict[Hashable, Point] = {}
        self._has_checks = bool(machine.story.always) or machine.watched is not None

    def find(self, point: Point, state: int) -> Leg:
        for read, legs in point.legs.items():
            if (leg := legs.get(state & read)) is not None:
                return leg
        return self._work_out(point, state) if self.budget.work > 0 else ()

    def settle(self, point: Point, state: int, taken: list[Way] | None = None) -> tuple[Point, int]:
        """Go on to where the player or chance decides, or play stops."""
        for _ in range(_MOST_PASSED):
            for read, legs in point.legs.items():  # as in `find`, which would be a third slower
                if leg := legs.get(state & read):
                    break
            else:
                leg = self.find(point, state) if point.step else ()
            if len(leg) != 1:
                break
            _, point, kept, written, _ = leg[0]
            state = state & kept | written
            if taken is not None:
                taken += leg
        return point, state

    # Running a leg

    def _work_out(self, point: Point, state: int) -> Leg:
        m, read, runs = self.machine, 0, 0
        ways: dict[tuple[Point, int, int], tuple[float, tuple[Draw, ...]]] = {}
        m.path = []
        try:
            while runs == 0 or m.path:
                view = View(self.facts, state)
                try:
                    way = self._run(point, view)
                finally:
                    read |= view.read
                chance, draws = ways.get(way) or (0.0, tuple(m.draws))
                ways[way] = chance + m.chance, draws
                runs += 1
                if max(runs, prod(m.sizes)) > _MOST_RUNS:
                    raise TooMany
                m.path = _next_path(m.path, m.sizes)
                if m.path and self.budget.work <= 0:
                    return ()
        except TooMany:
            ways, self.too_many = {}, True
        leg = tuple([Way(chance, *way, draws) for way, (chance, draws) in ways.items()])
        if len(leg) > 1:
            leg = (Way(1.0, self._toss(point, leg), -1, 0, ()),)
        self._keep(point, state, read, leg)
        return leg

    def _run(self, point: Point, view: View) -> tuple[Point, int, int]:
        m, stored = self.machine, self.facts.stored
        assert point.step is not None
        try:
            following = m.go(view, point.step, point.result)
            reached = self._point_at(following) if following else self._arrival()
            kept, written = self.facts.change_in(view) if reached.outcome is None else (0, 0)
        except PlayError as error:
            reached, kept, written = self._ended(self.failure(error)), 0, 0
        finally:
            work = _WORK_A_RUN + _WORK_A_FACT * len(view) + self.facts.stored - stored
            self.budget.spend(work + STEPS - m.steps)
        return reached, kept, written

    def failure(self, error: PlayError) -> Outcome:
        self.faults.setdefault(key := fault_key(error.diagnostics[0]), error.diagnostics[0])
        return Outcome(fault=key)

    def _keep(self, point: Point, state: int, read: int, leg: Leg) -> None:
        self.budget.spend(_WORK_A_WAY * len(leg))
        point.need(read)
        for way in leg:
            point.lead_to(way.point, way.kept)
            self.varied |= way.written
        if len(point.legs) >= _MOST_TABLES and read not in point.legs:
            for other in point.legs:
                read |= other
        point.legs.setdefault(read, {})[state & read] = leg

    # Finding points

    def _new_point(
        self, key: Hashable, likeness: Hashable, step: Step | None = None, result: Value = None
    ) -> Point:
        self.budget.spend(_WORK_A_POINT)
        point = self._points[key] = Point(step, result)
        point.like = self._first_alike.setdefault(likeness, point)
        return point

    def _toss(self, source: Point, leg: Leg) -> Point:
        """The point at which chance takes one of these ways. It no longer needs what was only
        read to find them, such as the face of a die that is being rolled again."""
        if (point := self._points.get(leg)) is None:
            point = self._new_point(leg, ("toss", source.like), source.step)
            self._keep(point, 0, 0, leg)
        return point

    def _point_at(self, step: Step) -> Point:
        inputs, key = self.machine.reduced.inputs, list[Hashable]()
        block, frame, live = step
        result = self.machine.result if block in inputs and inputs[block].result else None
        while True:
            if given := inputs.get(block):
                key.append(given.twin)
                for place, simplify in given.locals:
                    key.append(simplify(live[place]) if simplify else live[place])
            else:
                key += (block, live, frame[ARGUMENTS])
            if frame is GROUND:
                break
            block, frame, live = frame[BACK]
        if (point := self._points.get(whole := (result, *key))) is None:
            point = self._new_point(whole, tuple(filter(callable, key)), step, result)
        return point

    def _arrival(self) -> Point:
        """Where a run has stopped: at a menu or an end, before or after its check."""
        m = self.machine
        if isinstance(m.arrived, Outcome):
            return self._ended(m.arrived)
        if m.arrived:
            return self._points[m.arrived]
        if m.over:
            return self._point_at(check_of(m.ending))
        point = self.point_of(m.offered())
        return self._point_at(check_of(point.menu)) if self._has_checks else point

    def point_of(self, menu: Menu) -> Point:
        options = [*map(self._point_at, menu.steps)]
        if (point := self._points.get(key := (*options, *menu.keys))) is None:
            point = self._points[menu] = self._new_point(key, ("menu", options[0].like))
            point.menu, point.options = menu, options
            for option in options:
                point.lead_to(option, kept=-1)
        return point

    def _ended(self, outcome: Outcome) -> Point:
        point = self._points.get(outcome) or self._new_point(outcome, None)
        point.outcome = outcome
        return point


def _next_path(path: list[int], sizes: list[int]) -> list[int]:
    """The path after this one, counting up from the last fork. Empty after the last."""
    path = path + [0] * (len(sizes) - len(path))
    while path and path[-1] + 1 == sizes[len(path) - 1]:
        path.pop()
    return [*path[:-1], path[-1] + 1] if path else []
