"""Counts what happens in simulated games.

A tally holds only whole numbers under keys of which a story has only so many. So it does not
grow with the games, and tallies add up to the same in any order, from any number of processes.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

# An option: its number among those that the story has, and the names of its `[for]` items.
OptionId = tuple[int, tuple[str, ...]]


class Loss(NamedTuple):
    """Things go by their number in the program, and -1 is none."""

    ending: int
    scene: int
    option: OptionId | None


class Fault(NamedTuple):
    place: str
    code: str


@dataclass
class Record:
    """One game."""

    number: int
    length: int = 0
    won: bool = False
    ending: int | None = None  # None if it stopped at a fault
    loss: Loss | None = None
    fault: tuple[Fault, str] | None = None  # with its message
    first: OptionId | None = None
    offered: Counter[OptionId] = field(default_factory=Counter)
    taken: Counter[OptionId] = field(default_factory=Counter)
    scenes: dict[int, int] = field(default_factory=dict)
    # The titled numbers at each checkpoint, and at the end.
    course: dict[int, Sequence[int]] = field(default_factory=dict)
    final: Sequence[int] = ()


def is_checkpoint(choices: int) -> bool:
    """Every choice at first, and then 32 for each doubling."""
    return choices % (1 << max(choices.bit_length() - 6, 0)) == 0


class Tally:
    def __init__(self) -> None:
        # By what is counted, then by what it is counted of.
        self.counts: defaultdict[str, Counter[Any]] = defaultdict(Counter)
        self.faults: dict[
            Fault, tuple[int, str]
        ] = {}  # the first game to meet each, and its message
        self.extremes: dict[int, tuple[int, int]] = {}  # of each number, at the end

    @property
    def runs(self) -> int:
        return self.counts["games"].total()

    @property
    def wins(self) -> int:
        return self.counts["games"][True]

    def stopped_by(self, code: str) -> int:
        return sum(games for fault, games in self.counts["faults"].items() if fault.code == code)

    def count(self, game: Record) -> None:
        counts, won = self.counts, game.won
        counts["games"][won] += 1
        counts["lengths"][game.length] += 1
        if game.fault:
            fault, message = game.fault
            counts["faults"][fault] += 1
            self._first(fault, (game.number, message))
        else:
            counts["endings"][game.ending, won] += 1
        if game.loss:
            counts["losses"][game.loss] += 1
        if game.first:
            counts["first"][game.first, won] += 1
        counts["offered"].update(game.offered)
        counts["taken"].update(game.taken)
        counts["option games"].update((option, won) for option in game.taken)
        counts["played"].update(game.scenes)
        counts["scene games"].update((scene, won) for scene in game.scenes)
        for checkpoint, values in game.course.items():
            counts["going"][checkpoint, won] += 1
            sums = counts["course"]
            for number, value in enumerate(values):
                if value:
                    sums[number, checkpoint, won] += value
        for number, value in enumerate(game.final):
            counts["final"][number] += value
            self._widen(number, value, value)

    def add(self, other: "Tally") -> None:
        for name, counter in other.counts.items():
            self.counts[name].update(counter)
        for fault, first in other.faults.items():
            self._first(fault, first)
        for number, extremes in other.extremes.items():
            self._widen(number, *extremes)

    def _first(self, fault: Fault, met: tuple[int, str]) -> None:
        self.faults[fault] = min(self.faults.get(fault, met), met)

    def _widen(self, number: int, low: int, high: int) -> None:
        lowest, highest = self.extremes.get(number, (low, high))
        self.extremes[number] = min(lowest, low), max(highest, high)
