"""Walks every option and every fall of the dice, breadth first, merging equal positions.

Two positions at a point are one if they agree on the facts that it needs. Needs are learnt on the
way, so a walk may merge too much. It is then thrown away, and made again from the legs that it
found. A walk is kept only if nothing that it learnt would have told its positions apart.
"""

from collections import deque
from functools import cached_property

from wutherwyld.check.graphs import components
from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.solving.legs import Legs, Point

_FIRST_CHECK = 500  # positions; a walk is checked again at each doubling
_GUESS_AFTER = 4_000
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

    def __init__(self, legs: Legs, most: int, guesses: bool) -> None:
        """If it `guesses`, a point is taken to need what one like it does, as well. It may not have
        learnt all its own needs yet, and a long walk is dear to throw away."""
        self.legs, self._most, self._guesses = legs, most, guesses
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

    @property
    def guessed_too_much(self) -> bool:
        """Whether many positions are told apart by facts that their points do not need."""
        needless = sum(
            len(numbers) - len({state & point.needs for state in numbers})
            for point, (used, numbers) in self._known.items()
            if used & ~point.needs
        )
        return 4 * needless > len(self)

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
            if len(merged) > 1 and merged.pop(number, 0.0):  # a roll that is only made again
                leaving = sum(merged.values())
                merged = {target: chance / leaving for target, chance in merged.items()}
            chances = tuple(merged.values())
            self.targets[number] = tuple(merged)
            self.chances[number] = self._shared_chances.setdefault(chances, chances)
            self._size += len(merged) // 32

    def _number(self, point: Point, state: int) -> int:
        if (known := self._known.get(point)) is None:
            guessed = point.like.needs if self._guesses else 0
            known = self._known[point] = point.needs | guessed, {}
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
    budget, until, walked, may_guess = legs.budget, _FIRST_CHECK, 0, True
    graph = Graph(legs, budget.positions, guesses=False)
    while True:
        graph.walk_on(until)
        if guessed_too_much := graph.guessed_too_much:
            may_guess = False
        elif not graph.finished:
            until *= 2
        if guessed_too_much or graph.merged_too_much:
            walked += len(graph)
            if walked > _MOST_WALKED * budget.positions + _LEAST_WALKED:
                budget.work = 0  # with no new legs, the next walk learns nothing
            most = min(budget.positions, _MOST_AFTER_STOP) if budget.stopped else budget.positions
            del graph  # before the next takes its own memory
            graph = Graph(legs, most, guesses=may_guess and walked > _GUESS_AFTER)
        elif graph.finished:
            return graph
