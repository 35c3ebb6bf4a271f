"""Cuts a failing game down to the fewest choices that still meet the same fault.

Each move keeps the dice it was played with, so taking one out does not change how the rest
fall. Once the game is short, its dice are traded for as few and as small seeds as will do.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Option, node_of
from wutherwyld.runtime.machine import Machine
from wutherwyld.syntax import nodes
from wutherwyld.testing import games
from wutherwyld.testing.chance import Chance
from wutherwyld.testing.games import Move, key_of
from wutherwyld.testing.hunt import Catch
from wutherwyld.testing.positions import position_of, work_of

# The work allowed for each stage. Work, not time, so the result is the same everywhere.
_ALLOWANCE = 2_000_000
_SMALL_SEEDS = 200
_TRAPPED_FOR = 300  # choices


class Route(NamedTuple):
    """A way to a fault."""

    seed: int
    moves: list[Move]


class _Spent(Exception):
    pass


def shrink(code: Code, catch: Catch) -> Route:
    shrinker = _Shrinker(code, catch)
    for stage in (shrinker.cut, shrinker.search, shrinker.cut, shrinker.reseed):
        shrinker.work = _ALLOWANCE
        with suppress(_Spent):
            stage()
    return shrinker.best


def on_offer(machine: Machine, wanted: Option) -> Option | None:
    """An option from another game as this one offers it, for another item if need be."""
    alike = [option for option in machine.options if node_of(option) is node_of(wanted)]
    same = (option for option in alike if key_of(option) == key_of(wanted))
    return next(same, alike[0] if alike else None)


class _Shrinker:
    def __init__(self, code: Code, catch: Catch) -> None:
        self.code, self.fault = code, games.fault_of(catch.diagnostic)
        self.best, self.work = Route(catch.seed, catch.moves), _ALLOWANCE
        # The game before each of the best route's moves.
        self.machines: list[Machine] = []
        self.look: Callable[[Machine], bool] = self._panels_fail
        if catch.diagnostic.code == games.ENDLESS:
            self._find_trap(catch.moves)
        elif "in panel" not in catch.diagnostic.hint:
            self.look = lambda _: False
        self.work = 2**63
        self._attempt(self.best.seed, 0, self.best.moves, len(self.best.moves))

    # What counts as failing

    def _panels_fail(self, machine: Machine) -> bool:
        games.draw_panels(machine)
        return False

    def _find_trap(self, moves: list[Move]) -> None:
        """A game is trapped once it is offered nothing but what the endless one ended up with."""
        trap: set[nodes.Option] = {node_of(move.option) for move in moves[len(moves) // 2 :]}

        def trapped(machine: Machine) -> bool:
            chance = Chance(0)
            for _ in range(_TRAPPED_FOR):
                if machine.over or not trap.issuperset(map(node_of, machine.options)):
                    return False
                machine = self._advance(machine, chance.pick(machine.options), None)
            return True

        self.look = trapped

    def _advance(self, machine: Machine, option: Option, dice: int | None) -> Machine:
        if self.work < 0:
            raise _Spent
        self.work -= work_of(None)
        following = games.advance(machine, option, dice)
        self.work -= work_of(following)
        return following

    def _attempt(self, seed: int, kept: int, rest: Sequence[Move], most: int) -> bool:
        """Follow the best route for `kept` moves, then those of `rest` that are on offer.

        If that fails within `most` moves, it is the best route now.
        """
        moves, machines = self.best.moves[:kept], self.machines[:kept]
        try:
            machine = self.machines[kept] if kept else games.begin(self.code, seed)
            waiting = iter(rest)
            while not self.look(machine):
                offered = ((on_offer(machine, m.option), m.dice) for m in waiting)
                move = next((Move(option, dice) for option, dice in offered if option), None)
                if move is None or len(moves) == most:
                    return False
                moves.append(move)
                machines.append(machine)
                machine = self._advance(machine, *move)
        except PlayError as error:
            if games.fault_of(error.diagnostics[0]) != self.fault:
                return False
        self.best, self.machines = Route(seed, moves), machines
        return True

    # Fewer choices

    def cut(self) -> None:
        while self._drop_runs() or self._swap():
            pass

    def _shorter(self, kept: int, rest: Sequence[Move]) -> bool:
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
            self._shorter(start, [Move(option, moves[start].dice), *moves[stop:]])
            for start, machine in enumerate(self.machines)
            for stop in range(len(moves), start, -1)
            if stop - start <= 8 or len(moves) - stop <= 8
            for option in machine.options
        )

    def search(self) -> None:
        """Try every shorter game, shortest first, for as long as the allowance lasts."""
        if not self.machines:
            return
        waiting: deque[tuple[Machine, list[Move]]] = deque([(self.machines[0], [])])
        seen = set()
        while waiting and len(waiting[0][1]) + 1 < len(self.best.moves):
            machine, moves = waiting.popleft()
            for option in machine.options:
                route = [*moves, Move(option, machine.dice)]
                try:
                    following = self._advance(machine, option, None)
                    failed = self.look(following)
                except PlayError:
                    failed = True
                if failed:
                    if self._shorter(0, route):
                        return
                elif (place := (position_of(following), following.dice)) not in seen:
                    seen.add(place)
                    waiting.append((following, route))

    # Fewer seeds

    def reseed(self) -> None:
        """Find small seeds that each carry as many moves as they can."""
        if not self._reseed_from(None):
            start = 0
            while start < len(self.best.moves) and not self._reseed_from(start):
                start += 1

    def _reseed_from(self, start: int | None) -> bool:
        """Reseed the game, or one move. True if no later move needs dice of its own."""
        seed, moves = self.best
        at = start or 0
        seeds: Sequence[int | None] = range(_SMALL_SEEDS)
        if start is not None:
            seeds = [None, *seeds]
        for alone in (False, True):
            later = [m if alone else Move(m.option, None) for m in moves[at:]]
            for small in seeds[: None if alone or len(later) < 20 else 10]:
                if start is not None:
                    later[0] = Move(later[0].option, small)
                if self._attempt(small or 0 if start is None else seed, at, later, len(moves)):
                    return not alone
        return False


def _sizes(length: int) -> Iterator[int]:
    """Lengths of run to drop: by halves, then every small one, since a turn may be any."""
    size = length - 1
    while size > 0:
        yield size
        size = size * 2 // 3 if size > 12 else size - 1
