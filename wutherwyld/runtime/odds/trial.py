"""Runs part of a game for the odds: it shows nothing, and each question takes its first option."""

from typing import NamedTuple, Self

from wutherwyld.compiled.instructions import EventKind
from wutherwyld.runtime.events import Written
from wutherwyld.runtime.frames import Step, named, stack
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Cell, Thing, Value

_MOST_QUESTIONS = 100  # in one run of a roll
_STEPS_A_QUESTION = 10


class NoOdds(Exception):
    pass


class Escaped(Exception):
    """Play has left the roll without a result: by `end`, `goto` or `leave`."""

    def __init__(self, outcome: str) -> None:
        self.outcome = outcome


class RollCall(NamedTuple):
    """A call that returns an enum, and the game as it begins."""

    machine: Machine
    step: Step


class Trial(Machine):
    __slots__ = ("after_roll", "questions")
    questions: int
    after_roll: Step | None  # where the roll in progress will return to

    @classmethod
    def of(cls, machine: Machine, steps: int) -> Self:
        trial = machine.fork(cls)
        trial.script, trial.roller, trial.steps = (), None, steps
        trial.questions, trial.after_roll = 0, None
        return trial

    def step_after(self, step: Step) -> Step:
        block, frame, live = step
        if following := block(self, frame, live):
            return following
        self.questions += 1
        self.steps -= _STEPS_A_QUESTION
        if self.over or self.after_roll is None or self.questions > _MOST_QUESTIONS:
            raise NoOdds
        return self.picked(self.options[0])

    def outcome(self, step: Step) -> str:
        """Run a roll, and name how it came out."""
        back = self.after_roll = named(step).call.back
        try:
            while step is not back:
                step = self.step_after(step)
        except Escaped as escaped:
            return escaped.outcome
        return str(self.result.name)

    def tell(self, kind: EventKind, text: str, written: Written = ()) -> None:
        pass

    def store(self, depth: int, cell: Cell, value: Value) -> None:
        self.values[cell.slot] = value

    def end(self, back: Step, ending: Thing | None) -> Step:
        if ending is None:
            raise NoOdds
        raise Escaped(ending.name)

    def goto(self, back: Step, thing: Thing | None) -> Step:
        return self._within_roll(super().goto(back, thing), str(thing))

    def leave(self, back: Step, thing: Thing | None) -> Step:
        return self._within_roll(super().leave(back, thing), f"leave {thing}")

    def _within_roll(self, step: Step, outcome: str) -> Step:
        if self.after_roll and not any(each.call.back is self.after_roll for each in stack(step)):
            raise Escaped(outcome)
        return step
