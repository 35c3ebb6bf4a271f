"""The journeys that one sitting has been in, so that undo can take back a restart or a restore."""

from dataclasses import dataclass, field

from wutherwyld.journeys import retracing
from wutherwyld.journeys.steps import Position
from wutherwyld.session.autosave import Journey


@dataclass(eq=False)
class Visit:
    position: Position
    journey: Journey
    entered: int = field(init=False)  # after how many of its moves
    left: int = 0
    goal: int = 0  # the moves that a preview is to make, if an edit has stopped it short of them

    def __post_init__(self) -> None:
        self.entered = self.position.step.moves


class Visits:
    def __init__(self, first: Visit) -> None:
        self.now = first
        self._before: list[Visit] = []
        self._undone: list[Visit] = []

    def enter(self, visit: Visit) -> None:
        self.now.left = self.now.position.step.moves
        self._before.append(self.now)
        self.now, self._undone = visit, []

    def move_on(self, position: Position) -> None:
        self._go(position)
        self._undone = []

    def undo(self) -> bool:
        if self._before and self.now.position.step.moves <= self.now.entered:
            self._undone.append(self.now)
            self.now = self._before.pop()
        elif earlier := retracing.undone(self.now.position):
            self._go(earlier)
        else:
            return False
        return True

    def redo(self) -> bool:
        """Raises StoryError, or ChoiceError if an edit has taken the option away."""
        if self._undone and self.now.position.step.moves >= self.now.left:
            self._before.append(self.now)
            self.now = self._undone.pop()
        elif self.now.position.step is not self.now.position.last:
            self._go(retracing.redone(self.now.position))
        else:
            return False
        return True

    def _go(self, position: Position) -> None:
        self.now.position, self.now.goal = position, 0
