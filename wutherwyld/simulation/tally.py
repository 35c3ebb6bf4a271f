"""Counts what happens in simulated games.

A tally holds only whole numbers, under keys of which a story has a limited number. So it does not
grow with the games, and tallies add up to the same in any order, from any number of processes.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import repeat
from operator import add
from typing import NamedTuple

# A scene or an ending is its index among the story's things, or this.
NO_THING = -1


class OptionId(NamedTuple):
    routine: int
    number: int  # among that routine's options
    items: tuple[str, ...]  # the names of its `[for]` items


class Loss(NamedTuple):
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
    has_long_move: bool = False  # in steps
    won: bool = False
    ending: int = NO_THING
    loss: Loss | None = None
    fault: tuple[Fault, str] | None = None  # with its message
    first_choice: OptionId | None = None
    offered: list[OptionId] = field(default_factory=list)  # once for each menu
    taken: list[OptionId] = field(default_factory=list)
    visits: dict[int, int] = field(default_factory=dict)
    # The titled numbers at each checkpoint, and at the end.
    checkpoints: dict[int, Sequence[int]] = field(default_factory=dict)
    final: Sequence[int] = ()


def is_checkpoint(choices: int) -> bool:
    """Whether numbers are measured after so many choices: each of the first 64, then ever fewer."""
    return choices % (1 << max(choices.bit_length() - 6, 0)) == 0


class Tally:
    """A `bool` in a key is whether the game was won. A titled number goes by its index."""

    def __init__(self) -> None:
        # Games
        self.games = Counter[bool]()
        self.lengths = Counter[int]()
        self.endings = Counter[tuple[int, bool]]()
        self.losses = Counter[Loss]()
        self.faults = Counter[Fault]()
        self.first_choices = Counter[tuple[OptionId, bool]]()
        self.games_by_option = Counter[tuple[OptionId, bool]]()
        self.games_by_scene = Counter[tuple[int, bool]]()
        self.games_by_checkpoint = Counter[tuple[int, bool]]()
        # Times
        self.offered = Counter[OptionId]()
        self.taken = Counter[OptionId]()
        self.visits = Counter[int]()
        # Titled numbers
        self.checkpoint_sums: dict[tuple[int, bool], Sequence[int]] = {}  # of each number
        self.final_sums = Counter[int]()
        self.extremes: dict[int, tuple[int, int]] = {}  # the least and most, at the end
        # The number of the first game to meet each fault, and the message that it got.
        self.fault_messages: dict[Fault, tuple[int, str]] = {}

    @property
    def runs(self) -> int:
        return self.games.total()

    @property
    def wins(self) -> int:
        return self.games[True]

    def stopped_by(self, code: str) -> int:
        return sum(games for fault, games in self.faults.items() if fault.code == code)

    def count(self, game: Record) -> None:
        won = game.won
        self.games[won] += 1
        self.lengths[game.length] += 1
        if game.fault:
            fault, message = game.fault
            self.faults[fault] += 1
            self._keep_first(fault, (game.number, message))
        else:
            self.endings[game.ending, won] += 1
        if game.loss:
            self.losses[game.loss] += 1
        if game.first_choice:
            self.first_choices[game.first_choice, won] += 1
        self.offered.update(game.offered)
        self.taken.update(game.taken)
        self.games_by_option.update(zip(set(game.taken), repeat(won)))
        self.visits.update(game.visits)
        self.games_by_scene.update(zip(game.visits, repeat(won)))
        for checkpoint, values in game.checkpoints.items():
            self.games_by_checkpoint[checkpoint, won] += 1
            self._add_to_sums((checkpoint, won), values)
        for number, value in enumerate(game.final):
            self.final_sums[number] += value
            self._widen(number, value, value)

    def add(self, other: "Tally") -> None:
        for name, counts in vars(other).items():
            if isinstance(counts, Counter):
                getattr(self, name).update(counts)
        for key, values in other.checkpoint_sums.items():
            self._add_to_sums(key, values)
        for fault, first in other.fault_messages.items():
            self._keep_first(fault, first)
        for number, extremes in other.extremes.items():
            self._widen(number, *extremes)

    def _add_to_sums(self, key: tuple[int, bool], values: Sequence[int]) -> None:
        sums = self.checkpoint_sums.get(key)
        self.checkpoint_sums[key] = [*map(add, sums, values)] if sums else values

    def _keep_first(self, fault: Fault, met: tuple[int, str]) -> None:
        self.fault_messages[fault] = min(self.fault_messages.get(fault, met), met)

    def _widen(self, number: int, low: int, high: int) -> None:
        lowest, highest = self.extremes.get(number, (low, high))
        self.extremes[number] = min(lowest, low), max(highest, high)
