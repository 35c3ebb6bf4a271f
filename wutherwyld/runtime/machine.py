"""The machine: the trampoline that runs a game to its next question, and its calls.

`after` leaves a waiting machine as it is and gives a new one. So to keep a position, for undo
or to look ahead, is only to keep the machine.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NoReturn, Self

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.diagnostics.limits import CALLS, SHOWN, STEPS
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.runtime import operations, wording
from wutherwyld.runtime.bodies import Site
from wutherwyld.runtime.errors import ChoiceError, Fault, PlayError
from wutherwyld.runtime.events import Option
from wutherwyld.runtime.frames import (
    ARGUMENTS,
    BACK,
    DEPTH,
    FRAME,
    GROUND,
    STAGES,
    Frame,
    Live,
    Step,
    stack,
)
from wutherwyld.runtime.linked_story import NOT_CONSTANT
from wutherwyld.runtime.state import State, too_much_shown
from wutherwyld.runtime.symbols import Cell, Routine, Thing, Value
from wutherwyld.runtime.tracebacks import located

_EXIT = STAGES.index("exit")


class Machine(State):
    __slots__ = ()
    # If so, each frame keeps a copy of the values, for a save to fall back on.
    may_be_saved = True

    # Driving it

    def begin(self, thing: Thing) -> None:
        """Play a story, or any other thing, as the whole game."""
        self.run((start_play, GROUND, ((finish, GROUND, (None,)), thing)))

    def copy(self) -> Self:
        """A fork that shows what this one does."""
        other = self.fork()
        other.events, other.rolls = self.events, self.rolls
        return other

    def make(self, what: Option | Thing) -> None:
        """Pick an option, or begin a thing."""
        if isinstance(what, Thing):
            self.begin(what)
        else:
            self.run(self.picked(what))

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
        openly, rolls = self.openly, self.rolls
        _, frame, live = _no_question() if question is None else question
        self.values, self.events, self.rolls = values.copy(), [], None
        self.steps, self.room = STEPS, SHOWN
        try:
            self.run((option._block, frame, live + option._items))
        except BaseException:
            self.values, self.marks, self.position = values, marks, position
            self.events, self.options, self.question = events, options, question
            self.script, self.ended_at, self.marks_before_menu = script, ended_at, marks_before_menu
            self.openly, self.rolls = openly, rolls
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
            if len(self.events) * self.story.longest_fixed > self.room:
                self._count_fixed_text()
        except (Fault, RecursionError) as error:
            raise located(error, step, self.story.sites, self._nowhere) from None

    @property
    def _nowhere(self) -> SourceRange:
        """What to blame for a fault outside any routine."""
        return self.story.to_play.span if self.story.to_play else self.story.routines[0].span

    def _count_fixed_text(self) -> None:
        """Text with no insertions takes no memory, so it is counted late, and only if need be."""
        room = self.room
        for event in self.events:
            if span := self.story.fixed.get(id(event)):
                room -= len(event.text) + 1
                if room < 0:
                    fault = too_much_shown()
                    raise PlayError([Diagnostic(fault.code, span, fault.message)])

    # Looking at it

    @property
    def menu(self) -> Site | None:
        """Where the open question is written."""
        return self.story.sites[self.question[0]] if self.question else None

    @property
    def at_routine_menu(self) -> bool:
        return self.menu is not None and "routine" in self.menu.declared

    @property
    def won(self) -> bool:
        return self.ending is not None and self.values[self.ending.fields["won"].slot]

    def playing(self) -> list[Thing]:
        """The things in play, innermost first; at an ending, those that were at the `end`."""
        step = self.ended_at or self.question
        calls = [waiting.call for waiting in stack(step)] if step else []
        return [c.arguments[0] for c in calls if c.routine is None and c is not GROUND]

    def look(self, formula: Routine, *arguments: Value) -> Value:
        """A formula's value. Nothing about the game changes. Raises PlayError."""
        if (constant := self.story.constants[formula]) is not NOT_CONSTANT:
            return constant
        return self.peek(formula.span, lambda: self.story.functions[formula](self, 1, *arguments))

    def peek(self, about: SourceRange, pure: Callable[[], Value]) -> Value:
        """Do something pure, with an allowance of its own, and without advancing `vary`."""
        kept = self.marks, self.steps
        self.steps = STEPS
        try:
            return pure()
        except (Fault, RecursionError) as error:
            raise located(error, None, self.story.sites, about) from None
        finally:
            self.marks, self.steps = kept

    def within_limits(self, about: SourceRange, value: Value) -> Value:
        """A value, if going through all of it stays within the step limit. Raises PlayError."""
        self.peek(about, lambda: operations.charge_deeply(self, (value,)))
        return value

    def words(self, value: Value) -> str:
        """A value as `{...}` would insert it, with its emphasis marks."""
        return str(self.peek(self._nowhere, lambda: wording.show(self, 1, value)))

    def drawing(self, panel: str) -> Machine:
        """A fork on which a panel has been drawn. Raises PlayError."""
        viewer = self.fork(self._viewer_class())
        viewer.run((start_call, GROUND, ((stop, GROUND, ()), self.story.panels[panel])))
        return viewer

    def _viewer_class(self) -> type[Machine]:
        return Machine

    def broken(self) -> Routine | None:
        """The first `always` condition that does not hold."""
        story, marks, functions = self.story, self.marks, self.story.functions

        def first() -> Routine | None:
            for always in story.always:
                self.marks, self.steps = marks, STEPS
                if not functions[always](self, 1):
                    return always
            return None

        return self.peek(story.always[0].span, first) if story.always else None

    # What generated code calls: changing the state

    def store(self, depth: int, cell: Cell, value: Value) -> None:
        """Assign directly, and announce it if the variable has a title."""
        old, self.values[cell.slot] = self.values[cell.slot], value
        if cell.variable.title:
            if type(value) is tuple:
                operations.charge_deeply(self, old + value)
            if old != value:
                self.tell("change", wording.change(self, depth, cell, old, value))

    def assign_now(self, depth: int, cell: Cell, value: Value) -> None:
        """Assign through an `on change` that cannot wait."""
        if handler := cell.variable.on_change:
            self.story.functions[handler](self, depth + 1, *cell.owner, value)
        else:
            self.store(depth, cell, value)

    def assign(self, back: Step, cell: Cell, value: Value) -> Step:
        if handler := cell.variable.on_change:
            return self.call(back, handler, (*cell.owner, value))
        self.store(back[FRAME][DEPTH], cell, value)
        return back

    def reset(self, thing: Thing | None) -> None:
        for cell in (thing or operations.missing("`reset`")).fields.values():
            if not cell.variable.counts_picks:
                self.values[cell.slot] = self.story.start[cell.slot]

    # What generated code calls: calling and playing

    def call(self, back: Step, routine: Routine, arguments: Live) -> Step:
        """Enter a routine that may wait."""
        depth = back[FRAME][DEPTH] + 1
        if depth > CALLS or self.steps < 0:
            self.overrun(depth)
        values = tuple(self.values) if self.may_be_saved else ()
        frame = (back, depth, routine, arguments, values, self.marks, self.position)
        return self.story.functions[routine], frame, arguments

    def call_part(self, back: Step, parts: Mapping[Thing, Routine | None], arguments: Live) -> Step:
        routine = parts[arguments[0]]
        return self.call(back, routine, arguments) if routine else back

    def play(self, back: Step, thing: Thing | None) -> Step:
        self.steps -= 4 + (len(self.marks) >> 6)
        if back[FRAME][DEPTH] >= CALLS or self.steps < 0:
            self.overrun(back[FRAME][DEPTH] + 1)
        return self.enter_play(back, thing or operations.missing("`play`"))

    def enter_play(self, back: Step, thing: Thing) -> Step:
        story, depth, before = self.story, back[FRAME][DEPTH] + 1, self.marks
        self.marks = marks = before.copy()
        marks[thing] = before.get(thing, 0) + 1
        if story.reached is not None:
            story.reached.add(thing)
        if thing.title:
            self.tell("heading", self.title(depth, thing.title, thing))
        arguments, values = (thing,), tuple(self.values) if self.may_be_saved else ()
        play = (back, depth, None, arguments, values, before, self.position)
        if (stage := story.stages[thing][0]) is None:
            return back
        # As in `play_on`, but sharing the copy of the values.
        block, routine, following = stage
        back = (play_on, play, following)
        frame = (back, depth, routine, arguments, values, self.marks, self.position)
        return block, frame, arguments

    def end(self, back: Step, ending: Thing | None) -> Step:
        self.ended_at, self.openly = self.ended_at or back, ()
        return self.play((finish, GROUND, (ending,)), ending or operations.missing("`end`"))

    def going_to(self, step: Step) -> Step:
        """Finish each `openly` that play has jumped out of, to get to this step."""
        if self.openly:
            self.openly = self.openly[: self.openly_in(step)]
        return step

    def openly_in(self, step: Step) -> int:
        sites = (self.story.sites.get(waiting.block) for waiting in stack(step))
        return sum(site.declared.get("openly", 0) for site in sites if site)

    def leave(self, back: Step, thing: Thing | None) -> Step:
        for block, call, live in stack(back):
            if block is play_on and call.arguments[0] is thing:
                return self.going_to((play_on, call, (max(live[0], _EXIT), *live[1:])))
        message = f"`{thing or 'none'}` is not in play, so it cannot be left."
        raise Fault(Code.NOT_IN_PLAY, message)

    def goto(self, back: Step, thing: Thing | None) -> Step:
        self.steps -= 4 + (len(self.marks) >> 6)
        if self.steps < 0:
            self.overrun()
        thing, ending = thing or operations.missing("`goto`"), self.story.built_in_kind("ending")
        if thing.is_a(ending):
            raise Fault(Code.BAD_GOTO, f"`{thing}` is an ending.", "Reach it with `end`.")
        for block, call, live in stack(back):
            if block is play_on:
                if live[0] > _EXIT or call.arguments[0].is_a(ending):
                    where = "the `exit` of" if live[0] > _EXIT else "the ending"
                    message = f"`goto` cannot be used in {where} `{call.arguments[0]}`."
                    raise Fault(
                        Code.BAD_GOTO, message, "To play something and come back, use `play`."
                    )
                return self.going_to((play_on, call, (_EXIT, thing)))
        raise Fault(
            Code.NOT_IN_PLAY, "Nothing is in play, so there is nothing for `goto` to leave."
        )


def _no_question() -> NoReturn:
    raise ChoiceError("The game is over.")


# The blocks that no story writes


def play_on(m: Machine, play: Frame, live: Live) -> Step:
    """Run a thing's next stage, of `enter`, its body and `exit`, or else finish playing it.

    `live` is the number of the stage and, after a `goto`, the thing to play in its place.
    """
    arguments = play[ARGUMENTS]
    if (stage := m.story.stages[arguments[0]][live[0]]) is None:
        return m.enter_play(play[BACK], live[1]) if len(live) > 1 else play[BACK]
    block, routine, following = stage
    back = (play_on, play, following + live[1:])
    values = tuple(m.values) if m.may_be_saved else ()
    frame = (back, play[DEPTH], routine, arguments, values, m.marks, m.position)
    return block, frame, arguments


def start_play(m: Machine, _: Frame, live: Live) -> Step:
    back, thing = live
    return m.play(back, thing)


def start_call(m: Machine, _: Frame, live: Live) -> Step:
    back: Step = live[0]
    routine, arguments = live[1], live[2:]
    if routine.may_wait:
        return m.call(back, routine, arguments)
    m.result = m.story.functions[routine](m, back[FRAME][DEPTH] + 1, *arguments)
    return back


def finish(m: Machine, _: Frame, live: Live) -> None:
    m.over, m.ending, m.question, m.options = True, live[0], None, ()


def stop(_m: Machine, _frame: Frame, _live: Live) -> None:
    """Go no further, and leave any open question open."""
