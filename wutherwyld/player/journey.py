"""A position in a game, with every move that led to it.

Moves are few and small, and making them again gives the same game. That is how a journey's
past comes back after a save is restored or the story is edited.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.player import author
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.frames import stack
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.machine import Machine, Roller


class Roll(NamedTuple):
    """One roll in a game with the player's own dice."""

    faces: tuple[int, ...]
    typed: bool  # or else left to the seed


class Move(NamedTuple):
    """`play` a thing (the story, if none is named), `choose` an option by its index, `set` a
    variable, or force the next `dice`."""

    verb: Literal["play", "choose", "set", "dice"]
    what: str = ""
    rolls: tuple[Roll, ...] = ()


class Position(NamedTuple):
    machine: Machine
    move: Move | None = None  # None where the journey's known past begins
    before: Position | None = None

    def __repr__(self) -> str:
        return f"<Position after {self.move}>"

    def path(self) -> list[Position]:
        """Every position from the earliest known to this one."""
        path = [self]
        while path[-1].before:
            path.append(path[-1].before)
        return path[::-1]

    def moves(self) -> list[Move] | None:
        """All that was done since the seed was set, if that is known."""
        first, *rest = self.path()
        return None if first.begun else [position.move for position in rest if position.move]

    @property
    def begun(self) -> bool:
        return self.machine.over or self.machine.question is not None

    def after(self, move: Move, roller: Roller | None = None) -> Position:
        """Raises PlayError or StoryError, or ChoiceError for a move that cannot be made here."""
        machine = self.machine.fork()
        machine.roller = roller
        match move.verb:
            case "play":
                code = machine.code
                machine.begin(author.thing(code, move.what) if move.what else story_to_play(code))
            case "choose":
                options = {str(n): option for n, option in enumerate(machine.options)}
                if move.what not in options:
                    raise ChoiceError("That option is not on offer.")
                machine = machine.after(options[move.what])
            case "set":
                machine = author.assigned(machine, move.what)
            case "dice":
                machine.script = author.faces(move.what)
                machine.events = [e for e in self.machine.events[-1:] if e.kind == "question"]
        machine.roller = None
        return Position(machine, move, self)


def retraced(
    restored: Machine, moves: Iterable[Move] | None, start: Machine | None = None
) -> Position | None:
    """Where some moves lead, from the seed or a later start, if it is to a game just restored."""
    position = Position(start or Machine(restored.code, restored.seed))
    try:
        for move in moves or ():
            position = position.after(move, _roller_of(move.rolls))
        # Restoring trims each loop to what is left of it, so only restored games can be compared.
        same = position.begun and _facts(refitted(position.machine)) == _facts(restored)
    except Error:
        return None
    return position if same else None


def refitted(machine: Machine, code: Code | None = None) -> Machine:
    """A game saved and restored, perhaps into an edited story. Raises SaveError."""
    from wutherwyld.runtime.saves import dumps, loads

    return loads(code or machine.code, dumps(machine))


def _roller_of(rolls: Sequence[Roll]) -> Roller:
    left = iter(rolls)

    def roller(_: Machine, count: int, sides: int) -> Sequence[int] | None:
        roll = next(left, None)
        if roll is None or not roll.typed:
            return None
        if len(roll.faces) != count or not all(1 <= face <= sides for face in roll.faces):
            raise ChoiceError("Other dice are rolled here.")
        return roll.faces

    return roller


def _facts(m: Machine) -> tuple[object, ...]:
    place = [(block, live) for block, _, live in stack(m.question)] if m.question else []
    return m.values, m.dice, m.over, m.ending, m.options, place
