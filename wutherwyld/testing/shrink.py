"""Cuts a failing game down to the fewest choices that still meet the same fault.

Each move keeps the dice it was played with, so taking one out does not change how the rest
fall. Once the game is short, its dice are traded for as few and as small seeds as will do.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Option, node_of
from wutherwyld.runtime.machine import Machine
from wutherwyld.testing import stepping
from wutherwyld.testing.random_play import FoundFault
from wutherwyld.testing.search import state_key, work_of, work_of_fault
from wutherwyld.testing.stepping import Choice, key_of

# The work allowed for each stage. Work, not time, so the result is the same everywhere.
_ALLOWANCE = 3_000_000
_SMALL_SEEDS = 200
_HOPEFUL = 30  # of those, how many are tried for the whole rest of a game
_TRAPPED_FOR = 300  # choices


class Route(NamedTuple):
    """A way to a fault."""

    seed: int
    moves: list[Choice]


class _Spent(Exception):
    pass


def routes(code: Code, catch: FoundFault) -> Iterator[Route]:
    """Short ways to a fault. Each is slower to find than the last, or longer, but surer."""
    if catch.diagnostic.code == stepping.ENDLESS:
        yield from _Shrinker(code, catch, _TRAPPED_FOR).shrunk()
        yield from _Shrinker(code, catch, stepping.LONGEST).shrunk()
    else:
        yield from _Shrinker(code, catch, 0).shrunk()
        yield Route(catch.seed, catch.moves)


def on_offer(machine: Machine, wanted: Option) -> Option | None:
    """An option from another game as this one offers it, for another item if need be."""
    alike = [option for option in machine.options if node_of(option) is node_of(wanted)]
    same = (option for option in alike if key_of(option) == key_of(wanted))
    return next(same, alike[0] if alike else None)


class _Shrinker:
    def __init__(self, code: Code, catch: FoundFault, trapped_for: int) -> None:
        self.code, self.fault = code, stepping.fault_of(catch.diagnostic)
        self.best, self.work = Route(catch.seed, catch.moves), 0
        self.machines: list[Machine] = []  # the game before each of the best route's moves
        self._in_panel = "in panel" in catch.diagnostic.hint
        self._trapped_for = trapped_for
        self._trap = {node_of(move.option) for move in catch.moves[len(catch.moves) // 2 :]}

    def shrunk(self) -> Iterator[Route]:
        """The shortest route found, if even the whole game could be made to fail again."""
        self.work = 10 * _ALLOWANCE
        with suppress(_Spent):
            if self._attempt(self.best.seed, 0, self.best.moves, len(self.best.moves)):
                for stage in (self.cut, self.search, self.cut, self.reseed):
                    self.work = _ALLOWANCE
                    with suppress(_Spent):
                        stage()
                yield self.best

    # What counts as failing

    def _fails_here(self, machine: Machine) -> bool:
        """Whether a game has failed with no further choice. It may say so by raising PlayError."""
        if self._in_panel:
            stepping.draw_panels(machine)
        return self._trapped_for > 0 and self._is_trapped(machine.fork())

    def _is_trapped(self, machine: Machine) -> bool:
        """Play on as the test will. Is nothing offered but what the endless game was left with?"""
        for _ in range(self._trapped_for):
            options = machine.options
            if not options or not self._trap.issuperset(map(node_of, options)):
                return False
            place = machine.draw(len(options)) - 1 if len(options) > 1 else 0
            machine = self._advance(machine, options[place], None)
        return True

    def _advance(self, machine: Machine, option: Option, dice: int | None) -> Machine:
        if self.work < 0:
            raise _Spent
        try:
            following = stepping.advance(machine, option, dice)
        except PlayError as error:
            # A limit takes long to reach, but it has to be reached a few times.
            self.work -= min(work_of_fault(error), _ALLOWANCE // 10)
            raise
        self.work -= work_of(following)
        return following

    def _attempt(self, seed: int, kept: int, rest: Sequence[Choice], most: int) -> bool:
        """Follow the best route for `kept` moves, then those of `rest` that are on offer.

        If that fails within `most` moves, it is the best route now.
        """
        moves, machines = self.best.moves[:kept], self.machines[:kept]
        try:
            machine = self.machines[kept] if kept else stepping.begin(self.code, seed)
            waiting = iter(rest)
            while not self._fails_here(machine):
                offered = ((on_offer(machine, m.option), m.dice) for m in waiting)
                move = next((Choice(option, dice) for option, dice in offered if option), None)
                if move is None or len(moves) == most:
                    return False
                moves.append(move)
                machines.append(machine)
                machine = self._advance(machine, *move)
        except PlayError as error:
            if stepping.fault_of(error.diagnostics[0]) != self.fault:
                return False
        self.best, self.machines = Route(seed, moves), machines
        return True

    # Fewer choices

    def cut(self) -> None:
        while self._drop_runs() or self._swap():
            pass

    def _shorter(self, kept: int, rest: Sequence[Choice]) -> bool:
        return self._attempt(self.best.seed, kept, rest, len(self.best.moves) - 1)

    def _drop_runs(self) -> bool:
        before = len(self.best.moves)
        for size in _sizes(before):
            start = len(self.best.moves) - size - 1
            while start >= 0:
                self._shorter(start, self.best.moves[start + size :])
                start = min(start - max(size // 8, 1), len(self.best.moves) - size - 1)
        return len(self.best.moves) < before

    def _swap(self) -> bool:
        """Put another option in place of a run of moves."""
        moves = self.best.moves
        return any(
            self._shorter(start, [Choice(option, moves[start].dice), *moves[stop:]])
            for start, machine in enumerate(self.machines)
            for stop in range(len(moves), start, -1)
            if stop - start <= 8 or len(moves) - stop <= 8
            for option in machine.options
        )

    def search(self) -> None:
        """Try every shorter game, shortest first, for as long as the allowance lasts."""
        if not self.machines:
            return
        waiting: deque[tuple[Machine, list[Choice]]] = deque([(self.machines[0], [])])
        seen = set()
        while waiting and len(waiting[0][1]) + 1 < len(self.best.moves):
            machine, moves = waiting.popleft()
            for option in machine.options:
                route = [*moves, Choice(option, machine.dice)]
                try:
                    following = self._advance(machine, option, None)
                    failed = self._fails_here(following)
                except PlayError:
                    failed = True
                if failed:
                    if self._shorter(0, route):
                        return
                elif (place := (state_key(following), following.dice)) not in seen:
                    seen.add(place)
                    waiting.append((following, route))

    # Fewer seeds

    def reseed(self) -> None:
        """Trade each move's own dice for small seeds, and as few of them as will do."""
        seeds = range(_SMALL_SEEDS)
        if any(self._reseeded(seed, 0, None, to_the_end=True) for seed in seeds):
            return
        any(self._reseeded(seed, 0, None, to_the_end=False) for seed in seeds)
        at = 0
        while at < len(self.best.moves):
            seed, dice = self.best.seed, [None, *seeds]
            if any(self._reseeded(seed, at, state, to_the_end=True) for state in dice[:_HOPEFUL]):
                return
            any(self._reseeded(seed, at, state, to_the_end=False) for state in dice)
            at += 1

    def _reseeded(self, seed: int, at: int, dice: int | None, to_the_end: bool) -> bool:
        """Give one move other dice, which may have to do for all the moves after it too."""
        moves = self.best.moves
        rest = [Choice(move.option, None) if to_the_end else move for move in moves[at:]]
        rest[:1] = [Choice(move.option, dice) for move in rest[:1]]
        return self._attempt(seed, at, rest, len(moves))


def _sizes(length: int) -> Iterator[int]:
    """Lengths of run to drop: a few long ones, then every short one, as a turn may be any."""
    size = length - 1
    while size > 0:
        yield size
        size = size * 2 // 3 if size > 12 else size - 1
