"""The machine as a `test` drives it: calls stop at questions, and the test answers them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wutherwyld import limits
from wutherwyld.check.symbols import Local, Routine, Thing
from wutherwyld.check.types import VOID
from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.runtime import dice, places
from wutherwyld.runtime.code import Cell, Code
from wutherwyld.runtime.errors import ChoiceError, Fault, PlayError
from wutherwyld.runtime.events import Event, find_option, folded
from wutherwyld.runtime.evidence import broken_always, values_in
from wutherwyld.runtime.frames import GROUND, Frame, Live, Step, Value
from wutherwyld.runtime.machine import Machine, finish, start_call, stop
from wutherwyld.runtime.wording import as_code
from wutherwyld.syntax import nodes

_NOTHING = object()


class Director(Machine):
    """Runs one test. Its methods raise `Fault`, which `direct` turns into a `PlayError`."""

    def __init__(self, code: Code, seed: int = 0) -> None:
        super().__init__(code, seed)
        self._earlier: list[Event | str] = []
        self._test: Routine | None = None
        self._checked = False
        self._running = False  # the story, rather than the test's own lines
        self._returned: Value = _NOTHING
        self._scripted: list[nodes.Direction] = []

    @property
    def history(self) -> list[Event | str]:
        """All that was shown and chosen, for a failure to quote. A choice is a plain string."""
        return [*self._earlier, *self.events]

    def direct(self, test: Routine) -> None:
        """Run a test's lines. Raises PlayError if one of them fails."""
        self._test = test
        try:
            self.code.functions[test](self, 0)
        except (Fault, RecursionError) as error:
            raise places.located(error, None, self.code.sites, test.span) from None
        except PlayError as error:
            (found,) = error.diagnostics
            line = places.places_in(error)[-1]
            hint = f"{found.hint}\n  in {test.label}, at {line.span}".lstrip("\n")
            raise PlayError([Diagnostic(found.code, span_of(found), found.message, hint)]) from None

    def conclude(self, test: Routine) -> None:
        """What must hold once a test's lines have all run."""
        if self.script:
            message = f"These dice were never rolled: {', '.join(map(str, self.script))}."
            line = self._scripted[-len(self.script)]
            raise PlayError([Diagnostic("test-failed", line.span, message)])
        if not self._checked:
            message, hint = "This test checked nothing.", "Add an `expect` or a `choose`."
            raise PlayError([Diagnostic("test-failed", test.span, message, hint)])
        self._check_always()

    # Calls and assignments

    def perform(self, routine: Routine, arguments: tuple[Value, ...], for_value: bool) -> Value:
        if routine.owner:
            self.code.function_of[routine.key][arguments[0]]  # refuses `none`
            routine = arguments[0].find(routine.key)
        self._abandon()
        self._go((start_call, GROUND, ((_return, GROUND, (routine,)), routine, *arguments)))
        if for_value and self._returned is _NOTHING:
            why = "ended the game" if self.over else "asked a question"
            hint = "Call it on a line of its own, `choose`, then `expect returned(...)`."
            raise Fault("test-failed", f"`{routine}` {why} before it gave a value.", hint)
        return self._returned

    def stage(self, transfer: Callable[[Step, Thing | None], Step], thing: Thing | None) -> None:
        """`play`, `end` or `leave`."""
        back: Step = (_return, GROUND, (None,))
        if transfer == self.leave:
            back = self.question or back
        elif thing and thing.is_a(self.code.program.builtin_kind("story")):
            back = (finish, GROUND, (None,))
        self._abandon()
        self._go((_transfer, GROUND, (transfer, back, thing)))

    def arrange(self, cell: Cell, value: Value) -> None:
        """Assign. An open question stays open, unless an `on change` asks another or ends."""
        question = self._set_question_aside()
        if cell.variable.on_change:
            arguments = (cell.thing, value) if cell.thing else (value,)
            step: Step = (
                start_call,
                GROUND,
                ((stop, GROUND, ()), cell.variable.on_change, *arguments),
            )
            self._go(step)
        else:
            self.store(0, cell, value)
        self._reopen(question)

    def reset(self, thing: Thing | None) -> None:
        if self._running:
            return super().reset(thing)
        question = self._set_question_aside()
        super().reset(thing)
        return self._reopen(question)

    def _set_question_aside(self) -> Step | None:
        question, self.question = self.question, None
        if question:
            self.marks = self.marks_before_menu
            if self.events and self.events[-1].kind == "question":
                self.events.pop()
        return question

    def _reopen(self, question: Step | None) -> None:
        if question and not self.question and not self.over:
            with self._allowance():
                self.run(question)

    def _abandon(self) -> None:
        self._earlier += self.events
        self.events, self.question, self.options = [], None, ()
        self.over, self.ending, self.ended_at, self._returned = False, None, None, _NOTHING

    def _go(self, step: Step) -> None:
        with self._allowance():
            self.run(step)
        if self.question or self.over:
            self._check_always()

    @contextmanager
    def _allowance(self) -> Iterator[None]:
        """The story gets its usual allowance, and the test pays a share, so no test is endless."""
        own, self.steps, self.room, self._running = self.steps, limits.STEPS, limits.SHOWN, True
        yield
        self.steps, self._running = own - 10 - (limits.STEPS - self.steps) // 10, False

    def _check_always(self) -> None:
        if always := self.broken():
            raise PlayError([broken_always(self, always)])

    # The lines that only a test has

    def on_seed(self, _: nodes.Direction, seed: int) -> None:
        self.seed = self.dice = seed & dice.MASK

    def on_dice(self, line: nodes.Direction, *faces: int) -> None:
        if len(self.script) > limits.ITEMS:
            raise Fault("list-limit", f"At most {limits.ITEMS:,} dice can wait to be rolled.")
        self.steps -= len(self.script) >> 6
        self.script += faces
        self._scripted += [line] * len(faces)

    def on_choose(self, _: nodes.Direction, choice: str | int) -> None:
        self._checked = True
        if not self.question:
            why = "the game is over" if self.over else "no question is open"
            raise Fault("test-failed", f"{as_code(choice)} cannot be chosen: {why}.")
        try:
            option = self.options[find_option(self.options, choice)]
        except ChoiceError as error:
            message, offer = str(error).split("\n", 1)
            raise Fault("test-failed", message, offer) from None
        self._earlier += (*self.events, option.label)
        step, self.events, self.question, self.options = self.picked(option), [], None, ()
        self._go(step)

    def on_expect(
        self, line: nodes.Direction, holds: bool, live: tuple[Local, ...], values: tuple[Value, ...]
    ) -> None:
        self._checked = True
        if not holds:
            assert self._test is not None
            facts = values_in(
                self, line.values[0], self._test, dict(zip(live, values, strict=True))
            )
            facts += self._context(line.values[0])
            raise Fault("test-failed", f"Expected {line.values[0].span.text}.", "\n".join(facts))

    def _context(self, test: nodes.Expression) -> list[str]:
        """What the test's own functions would have found."""
        asked = {
            str(self.code.program.referent(n)) for n in test.walk() if isinstance(n, nodes.Call)
        }
        facts = []
        if "returned" in asked:
            nothing = self._returned is _NOTHING
            facts.append(f"  it returned {'nothing yet' if nothing else as_code(self._returned)}")
        if "ended" in asked:
            facts.append(
                f"  it ended with {as_code(self.ending)}" if self.over else "  it has not ended"
            )
        if asked & {"offered", "offers"} or (facts and self.options):
            facts.append("  on offer:" if self.options else "  nothing is on offer")
            facts += [f"  * {option.label}" for option in self.options]
        return facts

    def said(self, text: str) -> bool:
        return folded(text) in folded("\n".join(event.text for event in self.events))

    def offered(self, text: str) -> bool:
        return any(folded(text) in folded(option.label) for option in self.options)

    def offers(self) -> tuple[str, ...]:
        return tuple(option.label for option in self.options)

    def ended(self, ending: Thing | None) -> bool:
        return self.over and self.ending is ending

    def returned(self, value: Value) -> bool:
        return type(self._returned) is type(value) and bool(self._returned == value)


def _transfer(_m: Director, _: Frame, live: Live) -> Step:
    transfer: Callable[[Step, Thing | None], Step] = live[0]
    return transfer(*live[1:])


def _return(m: Director, _: Frame, live: Live) -> None:
    (routine,) = live
    if routine and routine.result is not VOID:
        m._returned = m.result
