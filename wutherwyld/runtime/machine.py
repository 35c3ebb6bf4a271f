"""The machine: one game's state, and the trampoline that runs it to its next question.

`after` leaves a waiting machine as it is and gives a new one. So to keep a position, for undo
or to look ahead, is only to keep the machine.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NoReturn, Self

from wutherwyld.check.symbols import Local, Routine, Thing
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.emphasis import EM_ON, unmarked
from wutherwyld.limits import CALLS, SHOWN, STEPS
from wutherwyld.runtime import dice, operations, places, wording
from wutherwyld.runtime.errors import ChoiceError, Fault, PlayError
from wutherwyld.runtime.events import Event, EventKind, Option
from wutherwyld.runtime.frames import (
    GROUND,
    NOT_CONSTANT,
    STAGES,
    Frame,
    Live,
    Marks,
    Step,
    Value,
    stack,
)
from wutherwyld.syntax import nodes

if TYPE_CHECKING:
    from wutherwyld.runtime.code import Cell, Code

# Asked for each roll, with the machine as it stands mid-choice. None leaves it to the seed.
Roller = Callable[["Machine", int, int], Sequence[int] | None]

_new = object.__new__


class Machine:
    __slots__ = (
        "ahead", "code", "ended_at", "ending", "events", "left", "marks", "marks_before_menu",
        "options", "over", "position", "question", "result", "roller", "room", "script", "seed",
        "steps", "values",
    )  # fmt: skip

    def __init__(self, code: Code, seed: int = 0) -> None:
        self.code = code
        # The state.
        self.values = code.start.copy()
        self.marks: Marks = {}
        self.seed = seed & dice.MASK
        self.position = dice.position_of(self.seed)
        self.ahead: tuple[int, ...] = ()  # outputs worked out already, last first,
        self.left = 0  # of which this many are still to come
        self.script: tuple[int, ...] = ()
        self.roller: Roller | None = None
        # Where play stands.
        self.events: list[Event] = []
        self.options: Sequence[Option] = ()
        self.question: Step | None = None  # running it draws the open menu again
        self.marks_before_menu = self.marks  # so that doing so does not advance `vary`
        self.over = False
        self.ending: Thing | None = None
        self.ended_at: Step | None = None  # the stack at the `end` statement
        # Only while running.
        self.result: Value = None
        self.steps, self.room = STEPS, SHOWN

    def fork(self) -> Self:
        """A copy that has shown nothing, with a fresh allowance of steps."""
        other = _new(type(self))
        other.code = self.code
        other.values = self.values.copy()
        other.marks = self.marks
        other.seed = self.seed
        other.position = self.position
        other.ahead = self.ahead
        other.left = self.left
        other.script = self.script
        other.roller = self.roller
        other.events = []
        other.options = self.options
        other.question = self.question
        other.marks_before_menu = self.marks_before_menu
        other.over = self.over
        other.ending = self.ending
        other.ended_at = self.ended_at
        other.steps = STEPS
        other.room = SHOWN
        return other

    # Driving it

    def begin(self, thing: Thing) -> None:
        """Play a story, or any other thing, as the whole game."""
        self.run((start_play, GROUND, ((finish, GROUND, (None,)), thing)))

    def after(self, option: Option) -> Self:
        """The game once an option on offer is picked. Raises PlayError."""
        other = self.fork()
        other.run(other.picked(option))
        return other

    def advance(self, option: Option) -> None:
        """Like `after`, but quicker, for a machine that nobody else holds. All or nothing."""
        values, marks, position = self.values, self.marks, self.position
        events, options, question = self.events, self.options, self.question
        script, ended_at, marks_before_menu = self.script, self.ended_at, self.marks_before_menu
        _, frame, live = _no_question() if question is None else question
        self.values, self.events = values.copy(), []
        self.steps, self.room = STEPS, SHOWN
        try:
            self.run((option._block, frame, live + option._items))
        except BaseException:
            self.values, self.marks, self.position = values, marks, position
            self.events, self.options, self.question = events, options, question
            self.script, self.ended_at, self.marks_before_menu = script, ended_at, marks_before_menu
            self.left, self.over, self.ending = 0, False, None
            raise

    def picked(self, option: Option) -> Step:
        _, frame, live = self.question or _no_question()
        return option._block, frame, live + option._items

    def run(self, step: Step | None) -> None:
        try:
            while step is not None:
                block, frame, live = step
                step = block(self, frame, live)
            if len(self.events) * self.code.longest_fixed > self.room:
                self._count_fixed_text()
        except (Fault, RecursionError) as error:
            fallback = self.code.program.packages[0].own["story"].span
            raise places.located(error, step, self.code.sites, fallback) from None

    # Looking at it

    @property
    def menu(self) -> nodes.Menu | None:
        node = self.code.sites[self.question[0]].node if self.question else None
        return node if isinstance(node, nodes.Menu) else None

    @property
    def won(self) -> bool:
        return self.ending is not None and self.values[self.code.fields[self.ending]["won"].slot]

    def playing(self) -> list[Thing]:
        """The things in play, innermost first; at an ending, those that were at the `end`."""
        step = self.ended_at or self.question
        calls = [call for _, call, _ in stack(step)] if step else []
        return [c.arguments[0] for c in calls if c.routine is None and c is not GROUND]

    def look(self, formula: Routine, *arguments: Value) -> Value:
        """A formula's value. Nothing about the game changes. Raises PlayError."""
        if (constant := self.code.constants[formula.final]) is not NOT_CONSTANT:
            return constant
        return self.peek(formula, lambda: self.code.functions[formula](self, 1, *arguments))

    def peek(self, about: Routine | Thing, pure: Callable[[], Value]) -> Value:
        """Do something pure, with an allowance of its own, and without advancing `vary`."""
        kept = self.marks, self.steps
        self.steps = STEPS
        try:
            return pure()
        except (Fault, RecursionError) as error:
            raise places.located(error, None, self.code.sites, about.span) from None
        finally:
            self.marks, self.steps = kept

    def evaluate(
        self, node: nodes.Expression, within: Routine, live: Mapping[Local, Value]
    ) -> Value:
        """The value of a pure expression that is written in a routine."""
        formula = Routine("value", within.name, node.span, within.package)
        formula.formula, formula.parameters = node, list(live)
        return self.look(formula, *live.values())

    def words(self, value: Value) -> str:
        """A value as `{...}` would insert it, with its emphasis marks."""
        about = self.code.program.builtin_kind("thing").members["enter"]
        assert isinstance(about, Routine)
        return str(self.peek(about, lambda: wording.show(self, 1, value)))

    def panel(self, name: str) -> list[Event]:
        routine, viewer = self.code.program.root.panels[name], self.fork()
        viewer.run((start_call, GROUND, ((stop, GROUND, ()), routine)))
        return viewer.events

    def broken(self) -> Routine | None:
        """The first `always` condition that does not hold."""
        return next((always for always in self.code.always if not self.look(always)), None)

    # What built code calls: chance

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
        faces = self._supplied(count, sides) if self.script or self.roller else []
        for _ in range(count - len(faces)):
            faces.append(self.draw(sides))
        self.steps -= count
        if self.steps < 0:
            self.overrun()
        return tuple(faces)

    def _supplied(self, count: int, sides: int) -> list[int]:
        faces, self.script = list(self.script[:count]), self.script[count:]
        for face in faces:
            if not 1 <= face <= sides:
                raise Fault("bad-dice", f"A d{sides} is rolled here, and it cannot show {face}.")
        if self.roller and len(faces) < count:
            faces += self.roller(self, count - len(faces), sides) or ()
        return faces

    # Showing

    def tell(self, kind: EventKind, text: str) -> None:
        if text or kind == "line":
            self.room -= len(text) + 1
            if self.room < 0:
                self.overrun()
            event = _new(Event)  # a third of the time of calling the class
            event.kind, event._marked = kind, text
            event.text = unmarked(text) if EM_ON in text else text
            self.events.append(event)

    def _count_fixed_text(self) -> None:
        """Text with no insertions takes no memory, so it is counted late, and only if need be."""
        room = self.room
        for event in self.events:
            if node := self.code.fixed.get(id(event)):
                room -= len(event.text) + 1
                if room < 0:
                    fault = _too_much_shown()
                    raise PlayError([Diagnostic(fault.code, node.span, fault.message)])

    def title(self, depth: int, formula: Routine, thing: Thing | None) -> str:
        title = self.code.constants[formula]
        if title is NOT_CONSTANT:
            owner = (thing,) if formula.self_ else ()
            title = self.code.functions[formula](self, depth + 1, *owner)
        return title  # type: ignore[no-any-return]

    def vary(self, place: nodes.Node, among: int) -> int:
        turn = self.marks.get(place, 0) % among
        self.mark(place, (turn + 1) % among)
        return turn

    def mark(self, key: object, count: int = 1) -> None:
        self.marks = self.marks.copy()
        self.marks[key] = count
        self.steps -= len(self.marks) >> 6

    # Changing the state

    def store(self, depth: int, cell: Cell, value: Value) -> None:
        """Assign directly, and announce it if the variable has a title."""
        old, self.values[cell.slot] = self.values[cell.slot], value
        if cell.variable.title:
            if type(value) is tuple:
                operations.touch(self, old + value)
            if old != value:
                self.tell("change", wording.change(self, depth, cell, old, value))

    def assign_now(self, depth: int, cell: Cell, value: Value) -> None:
        """Assign through an `on change` that cannot wait."""
        if handler := cell.variable.on_change:
            arguments = (cell.thing, value) if cell.thing else (value,)
            self.code.functions[handler](self, depth + 1, *arguments)
        else:
            self.store(depth, cell, value)

    def assign(self, back: Step, cell: Cell, value: Value) -> Step:
        if handler := cell.variable.on_change:
            return self.call(back, handler, (cell.thing, value) if cell.thing else (value,))
        self.store(back[1][1], cell, value)
        return back

    def reset(self, thing: Thing | None) -> None:
        for cell in self.code.fields[thing or operations.missing("`reset`")].values():
            self.values[cell.slot] = self.code.start[cell.slot]

    # Calling and playing

    def call(self, back: Step, routine: Routine | None, arguments: Live) -> Step:
        """Enter a routine that may wait. None stands for a part that does nothing."""
        if routine is None:
            return back
        depth = back[1][1] + 1
        if depth > CALLS or self.steps < 0:
            self.overrun(depth)
        frame = (back, depth, routine, arguments, tuple(self.values), self.marks, self.position)
        return self.code.functions[routine], frame, arguments

    def call_part(self, back: Step, parts: Mapping[Thing, Routine | None], arguments: Live) -> Step:
        routine = parts[arguments[0]]
        return self.call(back, routine, arguments) if routine else back

    def play(self, back: Step, thing: Thing | None) -> Step:
        code, depth, before = self.code, back[1][1] + 1, self.marks
        self.steps -= 4 + (len(before) >> 6)
        if depth > CALLS or self.steps < 0:
            self.overrun(depth)
        if thing is None:
            operations.missing("`play`")
        self.marks = marks = before.copy()
        marks[thing] = before.get(thing, 0) + 1
        if code.reached is not None:
            code.reached.add(thing)
        if thing.title:
            self.tell("heading", self.title(depth, thing.title, thing))
        arguments, values = (thing,), tuple(self.values)
        play = (back, depth, None, arguments, values, before, self.position)
        if (stage := code.stages[thing][0]) is None:
            return back
        # As in `play_on`, but sharing the copy of the values.
        block, routine, following = stage
        back = (play_on, play, following)
        return (
            block,
            (back, depth, routine, arguments, values, self.marks, self.position),
            arguments,
        )

    def end(self, back: Step, ending: Thing | None) -> Step:
        self.ended_at = self.ended_at or back
        return self.play((finish, GROUND, (ending,)), ending or operations.missing("`end`"))

    def leave(self, back: Step, thing: Thing | None) -> Step:
        for block, call, live in stack(back):
            if block is play_on and call.arguments[0] is thing:
                return play_on, call, (max(live[0], STAGES.index("exit")),)
        raise Fault("not-in-play", f"`{thing or 'none'}` is not in play, so it cannot be left.")

    def overrun(self, depth: int = 0) -> NoReturn:
        if depth > CALLS:
            raise places.too_deep()
        if self.room < 0:
            raise _too_much_shown()
        message = f"The story took over {STEPS:,} steps without asking anything."
        raise Fault("step-limit", message, "Look for a loop that has no way out.")


def _too_much_shown() -> Fault:
    return Fault("shown-limit", f"Over {SHOWN:,} characters were shown with no question between.")


def _no_question() -> NoReturn:
    raise ChoiceError("The game is over.")


# The blocks that no story writes


def play_on(m: Machine, play: Frame, live: Live) -> Step:
    """Run a thing's next stage, of `enter`, its body and `exit`, or else finish playing it."""
    arguments = play[3]
    if (stage := m.code.stages[arguments[0]][live[0]]) is None:
        return play[0]
    block, routine, following = stage
    back = (play_on, play, following)
    return (
        block,
        (back, play[1], routine, arguments, tuple(m.values), m.marks, m.position),
        arguments,
    )


def start_play(m: Machine, _: Frame, live: Live) -> Step:
    back, thing = live
    return m.play(back, thing)


def start_call(m: Machine, _: Frame, live: Live) -> Step:
    back: Step = live[0]
    routine, arguments = live[1], live[2:]
    if m.code.is_stacked(routine):
        return m.call(back, routine, arguments)
    m.result = m.code.functions[routine](m, back[1][1] + 1, *arguments)
    return back


def finish(m: Machine, _: Frame, live: Live) -> None:
    m.over, m.ending, m.question, m.options = True, live[0], None, ()


def stop(_m: Machine, _frame: Frame, _live: Live) -> None:
    """Go no further, and leave any open question open."""
