"""Walks every option and every fall of the dice, breadth first, merging equal positions.

Two positions at a point are one if they agree on the facts that it needs. Needs are learnt on the
way, so a walk may merge too much. It is then thrown away, and made again from the legs that it
found. A walk is kept only if nothing that it learnt would have told its positions apart.
"""

from collections import deque
from functools import cached_property

from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.solving.components import components
from wutherwyld.solving.legs import Legs, Point

_FIRST_CHECK = 500  # positions; a walk is checked again at each doubling
_MOST_WALKED = 12  # budgets, over all the walks
_LEAST_WALKED = 100_000
_BITS_A_POSITION = 4_000  # wider states take more of the budget, so that memory is bounded
_MOST_AFTER_STOP = 30_000
_BETWEEN_REPORTS = 4_096
START = 0


class _Full(Exception):
    pass


class Graph:
    """Positions, by number. One with no targets has an outcome, or else was not walked."""

    def __init__(self, legs: Legs, most: int) -> None:
        self.legs, self._most = legs, most
        self.points: list[Point] = []
        self.targets: list[tuple[int, ...]] = []
        self.chances: list[tuple[float, ...]] = []  # of each target; none at a menu
        self.parents: list[int] = []  # where each was first reached from
        self.full = False
        # For each point: the bits that tell its positions apart in this walk, and their numbers.
        self._known: dict[Point, tuple[int, dict[int, int]]] = {}
        self._states: deque[int] = deque()  # of the positions still to walk
        self._shared_chances: dict[tuple[float, ...], tuple[float, ...]] = {}
        self._next = self._size = 0
        self._number(*legs.settle(legs.start, 0))

    def __len__(self) -> int:
        return len(self.points)

    @property
    def finished(self) -> bool:
        return self.full or not self._states

    @property
    def merged_too_much(self) -> bool:
        varied = self.legs.varied
        return any(point.needs & varied & ~used for point, (used, _) in self._known.items())

    @cached_property
    def unwalked(self) -> list[int]:
        stops = (n for n, targets in enumerate(self.targets) if not targets)
        return [n for n in stops if self.points[n].outcome is None]

    @cached_property
    def components(self) -> list[list[int]]:
        """Each after those that it leads to."""
        return components(self.targets)

    def find(self, point: Point, state: int) -> int | None:
        used, numbers = self._known.get(point) or (0, {})
        return numbers.get(state & used)

    def walk_on(self, until: int) -> None:
        budget = self.legs.budget
        try:
            while self._states and len(self.points) < until:
                self._expand(self._next, self._states.popleft())
                self._next += 1
                if self._next % _BETWEEN_REPORTS == 0 and not budget.stopped:
                    budget.walked = max(budget.walked, len(self))
                    budget.report()
                    if budget.stopped:
                        raise _Full
        except _Full:
            self.full = True

    def _expand(self, number: int, state: int) -> None:
        point, settle, numbered = self.points[number], self.legs.settle, self._number
        if point.menu:
            self.targets[number] = tuple([numbered(*settle(o, state)) for o in point.options])
        elif point.step:
            merged: dict[int, float] = {}
            for chance, after, kept, written, _ in self.legs.find(point, state):
                target = numbered(*settle(after, state & kept | written))
                merged[target] = merged.get(target, 0.0) + chance
            chances = tuple(merged.values())
            self.targets[number] = tuple(merged)
            self.chances[number] = self._shared_chances.setdefault(chances, chances)
            self._size += len(merged) // 32

    def _number(self, point: Point, state: int) -> int:
        if (known := self._known.get(point)) is None:
            # A new point has not learnt its needs yet, and another's may spare a walk.
            known = self._known[point] = point.needs | point.like.needs, {}
        used, numbers = known
        if (number := numbers.get(key := state & used)) is None:
            if self._size >= self._most:
                raise _Full
            self._size += 1 + state.bit_length() // _BITS_A_POSITION
            number = numbers[key] = len(self.points)
            self.points.append(point)
            self.targets.append(())
            self.chances.append(())
            self.parents.append(self._next)
            self._states.append(state)
        return number


@gc_paused()
def walk(legs: Legs) -> Graph:
    budget, until, walked = legs.budget, _FIRST_CHECK, 0
    graph = Graph(legs, budget.positions)
    while True:
        graph.walk_on(until)
        if not graph.finished:
            until *= 2
        if graph.merged_too_much:
            walked += len(graph)
            if walked > _MOST_WALKED * budget.positions + _LEAST_WALKED:
                budget.work = 0  # with no new legs, the next walk learns nothing, and is the last
            del graph  # before the next takes its own memory
            graph = Graph(
                legs, min(budget.positions, _MOST_AFTER_STOP if budget.stopped else 2**62)
            )
        elif graph.finished:
            return graph
