"""Lets a game stop at a roll and wait for the player's faces.

The machine cannot pause inside an expression. So the move is run again from its start each time,
with the faces given so far, and is stopped at the first roll that has none.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from wutherwyld.runtime.dice import faces_of, name_of
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.events import Option
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Thing

Faces = tuple[int, ...]


class Roll(NamedTuple):
    """Some dice to roll.

    A d10's faces are 1 to 10. Fudge dice have 0 `sides`, and show -1, 0 or 1.
    """

    dice: int
    sides: int

    def __str__(self) -> str:
        return f"{self.dice}{name_of(self.sides)}"


def checked_faces(faces: object, roll: Roll) -> Faces | None:
    """Faces from outside, if the roll can show them. None leaves the roll to the seed."""
    if faces is None:
        return None
    given = tuple(faces) if isinstance(faces, Iterable) else ()
    if len(given) != roll.dice or not all(
        type(f) is int and f in faces_of(roll.sides) for f in given
    ):
        raise ChoiceError(f"{roll} cannot show {faces!r}.")
    return given


class _Unanswered(Exception):
    def __init__(self, roll: Roll) -> None:
        self.roll = roll


class Move(NamedTuple):
    """A choice, or the start of a game, with the rolls that have been answered in it."""

    before: Machine
    what: Option | Thing
    answers: tuple[Faces, ...] = ()  # with no faces for a roll that was left to the seed
    wanted: Roll | None = None

    def given(self, faces: Faces | None) -> Move:
        return self._replace(answers=(*self.answers, faces or ()), wanted=None)

    def attempt(self, own_dice: bool) -> tuple[Machine, Move, Faces]:
        """The machine as far as it gets, this move as it then stands, and the last faces.

        Without `own_dice`, the machine's own roller answers, if it has one.
        """
        answers, rolled, ask = [*self.answers], [Faces()], self.before.roller

        def roller(machine: Machine, count: int, sides: int) -> Faces:
            if len(rolled) > len(answers):
                if own_dice or ask is None:
                    raise _Unanswered(Roll(count, sides))
                answers.append(tuple(ask(machine, count, sides) or ()))
            answer, faces = answers[len(rolled) - 1], faces_of(sides)
            rolled.append(
                answer or tuple(faces[machine.draw(len(faces)) - 1] for _ in range(count))
            )
            return rolled[-1]

        machine, wanted = self.before.fork(), None
        machine.roller = roller if own_dice or ask else None
        try:
            machine.make(self.what)
        except _Unanswered as stop:
            machine.question, machine.options, wanted = None, (), stop.roll
        machine.roller = ask
        return machine, self._replace(answers=tuple(answers), wanted=wanted), rolled[-1]
