"""Asks the player for the faces of real dice, in the middle of a choice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wutherwyld.player import questions
from wutherwyld.player.answers import number_in
from wutherwyld.player.journey import Roll
from wutherwyld.player.screen import Passage, Question, passages
from wutherwyld.runtime.machine import Machine

if TYPE_CHECKING:
    from wutherwyld.player.session import Session


class TakenBack(Exception):
    """The player typed `undo` with the dice still in hand."""


class OwnDice:
    """The roller for one move."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.rolls: list[Roll] = []
        self.shown = 0  # how many of the move's events came before its last roll

    def __call__(self, machine: Machine, count: int, sides: int) -> Sequence[int]:
        self._session.screen.show(passages(machine.events[self.shown :]))
        self.shown = len(machine.events)
        typed = self._ask(machine, count, sides)
        faces = typed or tuple(machine.draw(sides) for _ in range(count))
        self.rolls.append(Roll(faces, bool(typed)))
        answer = " ".join(map(str, faces)) + ("" if typed else " (rolled for you)")
        roll = f"Roll {count}d{sides}."
        self._session.screen.show([Passage("asked", roll), Passage("answer", answer)])
        return faces

    def _ask(self, machine: Machine, count: int, sides: int) -> tuple[int, ...]:
        session, noun = self._session, "face" if count == 1 else "faces"
        text = f"Roll {count}d{sides} and type the {noun}, or press Enter to have it rolled."
        question = Question(text, status=questions.status(machine))
        while line := session.read(question):
            if faces := faces_in(line, count, sides):
                return faces
            if not session.obey(line, rolling=machine):
                wanted = "one number" if count == 1 else f"{count} numbers"
                session.refuse(line, f"Type {wanted} from 1 to {sides}.")
        return ()


def faces_in(line: str, count: int, sides: int) -> tuple[int, ...]:
    """The faces on a line, or none unless it is a possible roll. `34` will do for a 3 and a 4."""
    words = line.replace(",", " ").replace("+", " ").split()
    if len(words) == 1 and count > 1 and sides < 10:
        words = list(words[0])
    faces = tuple(number_in(word) or 0 for word in words)
    return faces if len(faces) == count and all(1 <= face <= sides for face in faces) else ()
