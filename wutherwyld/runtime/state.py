"""One game's state, and the simplest things done to it: rolling, showing and counting steps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, Self, TypeVar, overload

from wutherwyld.compiled.instructions import FUDGE, EventKind, PoolRead
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.limits import CALLS, SHOWN, STEPS
from wutherwyld.runtime import dice
from wutherwyld.runtime.bodies import Vary
from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.events import Event, Option, Written
from wutherwyld.runtime.frames import Marks, Step
from wutherwyld.runtime.linked_story import NOT_CONSTANT, LinkedStory
from wutherwyld.runtime.symbols import Routine, Thing, Value
from wutherwyld.runtime.tracebacks import too_deep
from wutherwyld.text.emphasis import EM_ON, STRONG_ON, unmarked

# Asked for each roll, with the machine as it stands mid-choice. None leaves it to the seed.
Roller = Callable[[Any, int, int], Sequence[int] | None]

_Other = TypeVar("_Other", bound="State")
_new = object.__new__


class State:
    __slots__ = (
        "ahead",
        "ended_at",
        "ending",
        "events",
        "left",
        "marks",
        "marks_before_menu",
        "openly",
        "options",
        "over",
        "position",
        "question",
        "result",
        "roller",
        "rolls",
        "room",
        "script",
        "seed",
        "steps",
        "story",
        "values",
    )  # fmt: skip

    def __init__(self, story: LinkedStory, seed: int = 0) -> None:
        self.story = story
        self.values = story.start.copy()
        self.marks: Marks = {}
        # The dice.
        self.seed = seed & dice.MASK
        self.position = dice.position_of(self.seed)
        self.ahead: tuple[int, ...] = ()  # outputs worked out already, last first
        self.left = 0  # how many of those are still to come
        self.script: tuple[int, ...] = ()
        self.roller: Roller | None = None
        self.openly: tuple[str, ...] = ()  # the purpose of each `openly` under way, innermost last
        # Where play stands.
        self.events: list[Event] = []
        self.rolls: list[dice.Rolled] | None = None  # most moves are spared the list
        self.options: Sequence[Option] = ()
        self.question: Step | None = None  # running it draws the open menu again
        self.marks_before_menu = self.marks  # so that drawing it again does not advance `vary`
        self.over = False
        self.ending: Thing | None = None
        self.ended_at: Step | None = None  # the stack at the `end` statement
        # Only while running.
        self.result: Value = None
        self.steps, self.room = STEPS, SHOWN

    @overload
    def fork(self) -> Self: ...
    @overload
    def fork(self, as_a: type[_Other]) -> _Other: ...
    def fork(self, as_a: type[State] | None = None) -> State:
        """A copy that has shown nothing, with a fresh allowance of steps.

        It may be of another class, whose own fields are then for the caller to set.
        """
        other = _new(as_a or type(self))
        other.story = self.story
        other.values = self.values.copy()
        other.marks = self.marks
        other.seed = self.seed
        other.position = self.position
        other.ahead = self.ahead
        other.left = self.left
        other.script = self.script
        other.roller = self.roller
        other.openly = self.openly
        other.events = []
        other.rolls = None
        other.options = self.options
        other.question = self.question
        other.marks_before_menu = self.marks_before_menu
        other.over = self.over
        other.ending = self.ending
        other.ended_at = self.ended_at
        other.steps = STEPS
        other.room = SHOWN
        return other

    # Chance

    @property
    def dice(self) -> int:
        """The state of the dice, as SplitMix64 defines it."""
        return dice.state_at(self.position)

    @dice.setter
    def dice(self, state: int) -> None:
        self.position, self.left = dice.position_of(state), 0

    def draw(self, among: int) -> int:
        """A number from 1 to `among`. All that the seed decides is decided here."""
        if (left := self.left - 1) < 0:
            self.ahead, left = dice.outputs(self.position), dice.RUN - 1
        self.position += 1
        self.left = left
        return 1 + (self.ahead[left] * among >> 64)

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        """Dice: those scripted, then the roller's, then the seed's."""
        faces = self.supplied(count, sides) if self.script or self.roller else []
        for _ in range(count - len(faces)):
            faces.append(self.draw(sides) if sides != FUDGE else self.draw(3) - 2)
        self.steps -= count
        if self.steps < 0:
            self.overrun()
        if self.openly:
            self.rolls = self.rolls or []
            self.rolls.append(dice.Rolled(sides, tuple(faces), len(self.events), self.purpose))
        return tuple(faces)

    def total(self, count: int, sides: int, keep: int = 0) -> int:
        """The sum of some dice: of the highest `keep`; below 0, of the lowest; with 0, of all."""
        faces = self.roll(count, sides)
        return sum(sorted(faces, reverse=keep > 0)[: abs(keep)] if keep else faces)

    def note_read(self, read: PoolRead, value: Value) -> Value:
        """A story is reading something from a pool. Only the odds care."""
        return value

    def note_chosen(self, value: Value) -> Value:
        """Chance has chosen this from a list or a table. Only a game's record cares."""
        return value

    def show_dice(self, purpose: str | None) -> None:
        self.openly = (*self.openly, purpose or self.purpose)

    def hide_dice(self, _shown: None, value: Value) -> Value:
        self.openly = self.openly[:-1]
        return value

    @property
    def purpose(self) -> str:
        """What the story says that the dice are for."""
        return unmarked(self.openly[-1]) if self.openly else ""

    def supplied(self, count: int, sides: int) -> list[int]:
        """The faces of a roll that are not left to the seed."""
        faces, self.script = list(self.script[:count]), self.script[count:]
        for face in faces:
            if face not in dice.faces_of(sides):
                message = f"A {dice.name_of(sides)} is rolled here, and it cannot show {face}."
                raise Fault(Code.BAD_DICE, message)
        if self.roller and len(faces) < count:
            faces += self.roller(self, count - len(faces), sides) or ()
        return faces

    # Showing

    def tell(self, kind: EventKind, text: str, written: Written = ()) -> None:
        if text or kind == "line":
            self.room -= len(text) + 1
            if self.room < 0:
                self.overrun()
            event = _new(Event)  # a third of the time of calling the class
            event.kind, event._marked, event._written = kind, text, written
            event.text = unmarked(text) if EM_ON in text or STRONG_ON in text else text
            self.events.append(event)

    def title(self, depth: int, formula: Routine, thing: Thing | None) -> str:
        title: str = self.story.constants[formula]
        if title is NOT_CONSTANT:
            owner = (thing,) if formula.declared["parameters"] else ()
            title = self.story.functions[formula](self, depth + 1, *owner)
        return title

    # Marks

    def vary(self, counter: Vary, among: int) -> int:
        turn = self.marks.get(counter, 0) % among
        self.mark(counter, (turn + 1) % among)
        return turn

    def stages(self, counter: Vary, among: int) -> int:
        turn = min(self.marks.get(counter, 0), among - 1)
        self.mark(counter, min(turn + 1, among - 1))
        return turn

    def mark(self, key: object, count: int = 1) -> None:
        self.marks = self.marks.copy()
        self.marks[key] = count
        self.steps -= len(self.marks) >> 6

    # Limits

    def overrun(self, depth: int = 0) -> NoReturn:
        if depth > CALLS:
            raise too_deep()
        if self.room < 0:
            raise too_much_shown()
        message = f"The story took over {STEPS:,} steps without asking anything."
        raise Fault(Code.STEP_LIMIT, message, "Look for a loop that has no way out.")


def too_much_shown() -> Fault:
    message = f"Over {SHOWN:,} characters were shown with no question between."
    return Fault(Code.SHOWN_LIMIT, message)
