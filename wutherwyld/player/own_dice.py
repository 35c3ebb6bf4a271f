"""Asks the player for the faces of real dice, in the middle of a choice."""

from collections.abc import Callable, Sequence

from wutherwyld.player import questions
from wutherwyld.player.answers import number_in
from wutherwyld.player.journey import Roll
from wutherwyld.player.screen import Leave, Passage, Question, Screen, passages, refusal
from wutherwyld.runtime.machine import Machine

_PATIENCE = 10_000  # a pipe that gives this many bad rolls in a row will never give a good one


class TakenBack(Exception):
    """The player typed `undo` with the dice still in hand."""


class OwnDice:
    """The roller for one move. `obey` is offered any line that is not a roll."""

    def __init__(self, screen: Screen, obey: Callable[[str, Machine], bool]) -> None:
        self._screen, self._obey = screen, obey
        self.rolls: list[Roll] = []
        self.shown = 0  # how many of the move's events came before its last roll

    def __call__(self, machine: Machine, count: int, sides: int) -> Sequence[int]:
        self._screen.show(passages(machine.events[self.shown :]))
        self.shown = len(machine.events)
        typed = self._ask(machine, count, sides)
        faces = typed or tuple(machine.draw(sides) for _ in range(count))
        self.rolls.append(Roll(faces, bool(typed)))
        answer = " ".join(map(str, faces)) + ("" if typed else " (rolled for you)")
        self._screen.show([Passage("asked", f"Roll {count}d{sides}."), Passage("answer", answer)])
        return faces

    def _ask(self, machine: Machine, count: int, sides: int) -> tuple[int, ...]:
        noun, wanted = ("face", "one number") if count == 1 else ("faces", f"{count} numbers")
        text = f"Roll {count}d{sides} and type the {noun}, or press Enter to have it rolled."
        question = Question(text, status=questions.status_if_sound(machine))
        for _ in range(_PATIENCE):
            line = (self._screen.ask(question) or "").strip()
            faces = faces_in(line, count, sides)
            if faces or not line:
                return faces
            if not self._obey(line, machine):
                self._screen.show(refusal(line, f"Type {wanted} from 1 to {sides}."))
        raise Leave


def faces_in(line: str, count: int, sides: int) -> tuple[int, ...]:
    """The faces on a line, or none unless it is a possible roll."""
    faces = tuple(number_in(word) or 0 for word in line.replace(",", " ").split())
    return faces if len(faces) == count and all(1 <= face <= sides for face in faces) else ()
