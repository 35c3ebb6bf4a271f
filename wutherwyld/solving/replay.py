"""Plays a route in the real story, and writes it down as a test."""

from collections.abc import Sequence

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.runtime import dice
from wutherwyld.runtime.answers import answer_option
from wutherwyld.runtime.bodies import WrittenOption
from wutherwyld.runtime.errors import ChoiceError, PlayError
from wutherwyld.runtime.events import written_as
from wutherwyld.runtime.frames import Step
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Thing
from wutherwyld.search import stepping
from wutherwyld.solving.explorer import Picked
from wutherwyld.solving.routes import Chose, Route
from wutherwyld.solving.solution import Solution
from wutherwyld.testing.reproduce import concluded
from wutherwyld.testing.writer import Writer

_MOST_SEEDS = 100_000
_MOST_DICE = 500  # in one line of a test


class Replay:
    def __init__(self, solution: Solution, writer: Writer, assignments: Sequence[str]) -> None:
        self._solution, self._writer, self._choices = solution, writer, 0
        played = solution.question.played
        self._played = writer.story if played is solution.question.story.to_play else played.name
        self._whole = True  # whether the test holds all of the route
        writer.add(*assignments)

    def fault_of(self, route: Route, expected: Diagnostic) -> Diagnostic:
        """The fault as a player would meet it."""
        machine = self._solution.start.fork(_Noting)
        moves: list[Route] = [[]]
        for each in route:
            moves += [[]] if isinstance(each, Chose) else []
            moves[-1].append(each)
        span = self._solution.question.played.span
        try:
            for move in moves:
                option = self._make(machine, move, is_last=move is moves[-1])
                span = machine.entered.span if machine.entered else option.span if option else span
        except PlayError as error:
            return error.diagnostics[0]
        except ChoiceError:
            self._whole = False
        if self._whole and expected.code == Code.NO_ENDING:
            message = "The game can stop after this, with none of the story's endings."
            return Diagnostic(expected.code, span, message, expected.hint)
        return expected

    def _make(self, machine: "_Noting", move: Route, is_last: bool) -> WrittenOption | None:
        """Raises PlayError, or ChoiceError if the move cannot be made or written."""
        writer, choice = self._writer, move[0] if move and isinstance(move[0], Chose) else None
        picks = [each for each in move if isinstance(each, Picked)]
        rolls = (each for each in move if not isinstance(each, Picked | Chose))
        faces = [face for roll in rolls for face in roll][:_MOST_DICE]
        if not _picks_so(machine.dice, picks):
            seeds = (seed for seed in range(_MOST_SEEDS) if _picks_so(seed, picks))
            if (seed := next(seeds, None)) is None:
                raise ChoiceError("No seed picks so.")
            machine.dice = seed
            writer.seed(seed)
        writer.dice(faces)
        machine.script, machine.entered = tuple(faces), None
        if choice is None:
            writer.play(self._played)
            machine.begin(self._solution.question.played)
            stepping.checked(machine)
            return None
        if choice.place >= len(machine.options):
            raise ChoiceError("It is not on offer.")
        option, self._choices = machine.options[choice.place], self._choices + 1
        if choice.answer is not None:
            option = answer_option(machine, choice.answer)
            writer.answer(choice.answer)
        elif is_last and not faces:  # the commonest mend is to stop offering the last option
            writer.choose_if_offered(machine, choice.place)
        else:
            writer.choose(machine, choice.place, brief=True)
        stepping.advance_in_place(machine, option)
        return written_as(option)

    def test(self, fault: Diagnostic) -> str:
        written = self._whole and concluded(self._writer, fault, self._choices, self._played)
        return written.test if written else ""


class _Noting(Machine):
    """Notes the last thing that a move played."""

    entered: Thing | None = None

    def enter_play(self, back: Step, thing: Thing) -> Step:
        self.entered = thing
        return super().enter_play(back, thing)


def _picks_so(state: int, picks: Sequence[Picked]) -> bool:
    for among, wanted in picks:
        state, number = dice.draw(state, among)
        if wanted not in (None, number):
            return False
    return True
