"""Runs a roll once for each way that its dice can fall, as far as the roll can tell them apart.

At first every way for a pool to fall is one group. Whenever the roll reads something new from a
pool, such as its highest face, the groups are split by that, and the count starts again.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import TypeVar

from wutherwyld.compiled.instructions import PoolRead
from wutherwyld.runtime.dice import faces_of
from wutherwyld.runtime.odds.groups import Readings, TooMany, pool_groups, total_groups
from wutherwyld.runtime.odds.trial import RollCall, Trial
from wutherwyld.runtime.symbols import Value

_Outcome = TypeVar("_Outcome")
_MOST_RUNS = 12_000
_MOST_STEPS = 600_000
_MOST_FORKS = 100  # places in one run where chance decides
_STEPS_A_RUN = 120_000
_RUNS_TO_JUDGE_BY = 1_500
_WHOLE_TREE = 2**32


class _ReadsMore(Exception):
    def __init__(self, readings: Readings) -> None:
        self.readings = readings


class _Explorer(Trial):
    """Takes the outcomes in `path` wherever chance decides, and after those the first."""

    __slots__ = ("grouped", "of_ways", "path", "readings", "sizes", "ways")
    path: list[int]
    readings: Readings
    sizes: list[int]  # how many outcomes there were at each fork so far
    ways: int  # this run stands for so many ways,
    of_ways: int  # out of so many
    grouped: bool  # whether a pool in this run stands for others

    def _fork_at(self, size: int) -> int:
        at = len(self.sizes)
        if at >= _MOST_FORKS:
            raise TooMany
        self.sizes.append(size)
        return self.path[at] if at < len(self.path) else 0

    def _one_of(self, groups: Sequence[tuple[_Outcome, int]], count: int, sides: int) -> _Outcome:
        outcome, ways = groups[self._fork_at(len(groups))]
        self.ways *= ways
        self.of_ways *= len(faces_of(sides)) ** count
        self.steps -= count
        return outcome

    def draw(self, among: int) -> int:
        self.of_ways *= among
        return 1 + self._fork_at(among)

    def total(self, count: int, sides: int, keep: int = 0) -> int:
        return self._one_of(total_groups(count, sides, keep), count, sides)

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        if "order" in self.readings.reads:
            return tuple([self.draw(sides) for _ in range(count)])
        self.grouped = True
        return self._one_of(pool_groups(count, sides, self.readings), count, sides)

    def note_read(self, read: PoolRead, value: Value) -> Value:
        reads, cuts = self.readings
        if "faces" in reads and read != "order":
            return value
        # A cut may come before its pool is rolled, as in `6 in pool(3, 6)`.
        if read == "cut" and value not in cuts:
            raise _ReadsMore(Readings(reads, tuple(sorted([*cuts, value]))))
        if read != "cut" and read not in reads and self.grouped:
            raise _ReadsMore(Readings(reads | {read}, cuts))
        return value


def exact_chances(roll: RollCall) -> dict[str, Fraction] | None:
    """None if they are out of reach."""
    return _Count(roll).chances()


class _Count:
    def __init__(self, roll: RollCall) -> None:
        self.roll, self.runs, self.steps = roll, 0, 0

    def chances(self) -> dict[str, Fraction] | None:
        readings = Readings()
        while True:
            try:
                return self._every_way(readings)
            except _ReadsMore as more:
                readings = more.readings
                # Grouping is dear, so past a few cuts it is quicker to tell all faces apart.
                if len(readings.cuts) > 3:
                    readings = Readings(readings.reads | {"faces"})
            except TooMany:
                return None

    def _every_way(self, readings: Readings) -> dict[str, Fraction]:
        ways = Counter[tuple[str, int]]()
        paths: list[list[int]] = [[]]
        runs = covered = 0  # how much of the tree of forks, if each divides it evenly
        while paths:
            m = _Explorer.of(self.roll.machine, _STEPS_A_RUN)
            m.path, m.readings, m.sizes, m.grouped = paths.pop(), readings, [], False
            m.ways = m.of_ways = 1
            m.roller = lambda *_: None  # so that generated code asks for totals, not for each die
            outcome = m.outcome(self.roll.step)
            ways[outcome, m.of_ways] += m.ways
            self.runs += 1
            self.steps += _STEPS_A_RUN - m.steps
            runs, covered = runs + 1, covered + _WHOLE_TREE // prod(m.sizes)
            if runs > _RUNS_TO_JUDGE_BY and covered * _MOST_RUNS < runs * _WHOLE_TREE:
                raise TooMany
            # Each fork past the path took its first outcome; the others are still to follow.
            untried = m.sizes[len(m.path) :]
            self._check_budget(len(paths) + sum(untried) - len(untried))
            for skipped, size in enumerate(untried):
                before = m.path + [0] * skipped
                paths += [[*before, other] for other in range(1, size)]
        chances: dict[str, Fraction] = {}
        for (outcome, of_ways), count in ways.items():
            chances[outcome] = chances.get(outcome, 0) + Fraction(count, of_ways)
        return chances

    def _check_budget(self, to_come: int) -> None:
        runs = self.runs + to_come
        # Once there is enough to go by, give up as soon as the whole looks too dear.
        too_dear = self.steps > _STEPS_A_RUN and self.steps * runs > _MOST_STEPS * self.runs
        if runs > _MOST_RUNS or too_dear:
            raise TooMany
