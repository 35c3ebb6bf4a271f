"""The machine as a `test` drives it: calls stop at questions, and the test answers them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, with_advice
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.runtime import dice, tracebacks
from wutherwyld.runtime.answers import answer_option, wants_text
from wutherwyld.runtime.bodies import Probe
from wutherwyld.runtime.conditions import broken_always, values_in
from wutherwyld.runtime.errors import ChoiceError, Fault, PlayError
from wutherwyld.runtime.events import Event, Option, OptionsWithLocked, find_option, folded
from wutherwyld.runtime.frames import GROUND, Frame, Live, Step
from wutherwyld.runtime.machine import Machine, finish, start_call, stop
from wutherwyld.runtime.symbols import Cell, Routine, Thing, Value
from wutherwyld.runtime.wording import as_code
from wutherwyld.text.emphasis import unmarked

_NOTHING = object()
_Transfer = Callable[[Step, Thing | None], Step]


class ScriptedMachine(Machine):
    """Runs one test. Its methods raise `Fault`, which `run_script` turns into a `PlayError`."""

    @classmethod
    def of(cls, machine: Machine) -> Self:
        """A fork of a game, for a test to go on from."""
        scripted = machine.fork(cls)
        scripted._begin_script()
        return scripted

    def _begin_script(self) -> None:
        self._earlier: list[Event | str] = []
        self.has_checked = False
        self._running = False  # the story, rather than the test's own lines
        self._returned: Value = _NOTHING
        self._scripted_at: list[SourceRange] = []  # for each die

    @property
    def history(self) -> list[Event | str]:
        """All that was shown and chosen, for a failure to quote. A choice is a plain string."""
        return [*self._earlier, *self.events]

    def run_script(self, test: Routine) -> None:
        """Run a test's lines. Raises PlayError if one of them fails."""
        try:
            self.story.functions[test](self, 0)
        except (Fault, RecursionError) as error:
            raise tracebacks.located(error, None, self.story.sites, test.span) from None
        except PlayError as error:
            in_test = tracebacks.chain(tracebacks.calls_in(error)[-1:])
            raise PlayError([with_advice(error.diagnostics[0], in_test)]) from None

    def conclude(self, test: Routine) -> None:
        """What must hold once a test's lines have all run."""
        if self.script:
            message = f"These dice were never rolled: {', '.join(map(str, self.script))}."
            span = self._scripted_at[-len(self.script)]
            raise PlayError([Diagnostic(Code.TEST_FAILED, span, message)])
        if not self.has_checked:
            message, hint = "This test checked nothing.", "Add an `expect` or a `choose`."
            raise PlayError([Diagnostic(Code.TEST_FAILED, test.span, message, hint)])
        self._check_always()

    # Calls and assignments

    def test_call(
        self, routine: Routine, key: str | None, arguments: Live, for_value: bool
    ) -> Value:
        """Call a procedure or, given its key, the part of the thing that is the first argument."""
        if key:
            self.story.function_of[key][arguments[0]]  # refuses `none`
            routine = arguments[0].routine(key)
        self._abandon()
        self._go((start_call, GROUND, ((_return, GROUND, (routine,)), routine, *arguments)))
        if for_value and self._returned is _NOTHING:
            why = "ended the game" if self.over else "asked a question"
            hint = "Call it on a line of its own, `choose`, then `expect returned(...)`."
            raise Fault(Code.TEST_FAILED, f"`{routine.label}` {why} before it gave a value.", hint)
        return self._returned

    def test_play(self, thing: Thing | None) -> None:
        is_story = thing is not None and thing.is_a(self.story.built_in_kind("story"))
        self._transfer(self.play, (finish, GROUND, (None,)) if is_story else _BACK_TO_TEST, thing)

    def test_end(self, ending: Thing | None) -> None:
        self._transfer(self.end, _BACK_TO_TEST, ending)

    def test_leave(self, thing: Thing | None) -> None:
        self._transfer(self.leave, self.question or _BACK_TO_TEST, thing)

    def _transfer(self, transfer: _Transfer, back: Step, thing: Thing | None) -> None:
        self._abandon()
        self._go((_start_transfer, GROUND, (transfer, back, thing)))

    def test_assign(self, cell: Cell, value: Value) -> None:
        """Assign. An open question stays open, unless an `on change` asks another or ends."""
        question = self._set_question_aside()
        if handler := cell.variable.on_change:
            self._go((start_call, GROUND, ((stop, GROUND, ()), handler, *cell.owner, value)))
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

    def test_seed(self, seed: int) -> None:
        self.seed = self.dice = seed & dice.MASK

    def test_dice(self, line: Probe, *faces: int) -> None:
        if len(self.script) > limits.ITEMS:
            raise Fault(Code.LIST_LIMIT, f"At most {limits.ITEMS:,} dice can wait to be rolled.")
        self.steps -= len(self.script) >> 6
        self.script += faces
        self._scripted_at += [line.span] * len(faces)

    def test_answer(self, paragraphs: tuple[str, ...]) -> None:
        self.has_checked = True
        try:
            option = answer_option(self, unmarked("\n".join(paragraphs)))
        except ChoiceError as error:
            hint = "" if wants_text(self) else "\n".join(self._context(["offers"]))
            raise Fault(Code.TEST_FAILED, str(error), hint) from None
        self._pick(option)

    def test_choose(self, choice: str | int) -> None:
        self.has_checked = True
        if not self.question:
            why = "the game is over" if self.over else "no question is open"
            raise Fault(Code.TEST_FAILED, f"{as_code(choice)} cannot be chosen: {why}.")
        try:
            option = self.options[find_option(self.options, choice)]
        except ChoiceError as error:
            message, offer = str(error).split("\n", 1)
            if isinstance(self.options, OptionsWithLocked):
                offer += "".join(f"\n  {o.label} (locked: {o.reason})" for o in self.options.locked)
            if wants_text(self):
                offer = 'The game is asking for text. Write `answer "..."`.'
            raise Fault(Code.TEST_FAILED, message, offer) from None
        self._pick(option)

    def _pick(self, option: Option) -> None:
        self._earlier += (*self.events, option.label)
        step, self.events, self.question, self.options = self.picked(option), [], None, ()
        self._go(step)

    def test_expect(self, holds: bool, condition: Probe, given: Live) -> None:
        self.has_checked = True
        if not holds:
            facts = values_in(self, condition, given) + self._context(condition.declared["asks"])
            raise Fault(Code.TEST_FAILED, f"Expected {condition.span.text}.", "\n".join(facts))

    def _context(self, asked: list[str]) -> list[str]:
        """What the test's own functions would have found."""
        facts = []
        if "returned" in asked:
            nothing = self._returned is _NOTHING
            facts.append(f"  it returned {'nothing yet' if nothing else as_code(self._returned)}")
        if "ended" in asked:
            facts.append(
                f"  it ended with {as_code(self.ending)}" if self.over else "  it has not ended"
            )
        if "offered" in asked or "offers" in asked or (facts and self.options):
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


def _start_transfer(_m: Machine, _: Frame, live: Live) -> Step:
    transfer: _Transfer = live[0]
    return transfer(*live[1:])


def _return(m: ScriptedMachine, _: Frame, live: Live) -> None:
    (routine,) = live
    if routine and "result" in routine.declared:
        m._returned = m.result


_BACK_TO_TEST: Step = (_return, GROUND, (None,))
