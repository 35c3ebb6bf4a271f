"""One sitting: the game in hand, what is done with each typed line, and the way back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wutherwyld.check.render import render
from wutherwyld.player import answers, commands, questions
from wutherwyld.player.autosave import Autosave
from wutherwyld.player.endings import ending_screen
from wutherwyld.player.folder import Folder
from wutherwyld.player.journey import Move, Position
from wutherwyld.player.own_dice import OwnDice, TakenBack
from wutherwyld.player.screen import Leave, Passage, Question, Screen
from wutherwyld.player.watch import Watcher, carried_over
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import PlayError, SaveError
from wutherwyld.runtime.events import marked
from wutherwyld.runtime.game import random_seed
from wutherwyld.runtime.machine import Machine
from wutherwyld.syntax.diagnostics import Error, StoryError

# A pipe such as `yes 1` never ends by itself, so it is given up after this many bad lines in a row.
_PATIENCE = 5_000
_OVER = "You can undo, restart or quit, or keep this journey with transcript."
WAITING = "The game is waiting for the story to be mended and saved."


@dataclass(frozen=True)
class Settings:
    """What the command line asked for."""

    seed: int | None = None
    at: str = ""
    assignments: Sequence[str] = ()
    load: str = ""
    own_dice: bool = False
    watch: bool = False

    @property
    def authoring(self) -> bool:
        return bool(self.at or self.assignments or self.watch)


class Session:
    def __init__(
        self, code: Code, folder: Folder, screen: Screen, settings: Settings, watcher: Watcher
    ) -> None:
        self.code, self.folder, self.screen, self.settings = code, folder, screen, settings
        self.position = Position(Machine(code))
        self.shows_odds = True
        self.written: set[Path] = set()  # files that may be written again
        keeps = screen.attended and settings.seed is None and not settings.authoring
        self.autosave = Autosave(folder) if keeps else None
        self._watcher = watcher if settings.watch else None
        self._history: list[Position] = []
        self._question: Question | None = None
        self._broken = False  # the story's files do not load, or have no place for this game
        self._refusals = 0

    @property
    def machine(self) -> Machine:
        return self.position.machine

    @property
    def labels(self) -> list[str]:
        return [option.label for option in self.machine.options]

    def run(self) -> None:
        """Play on until Leave is raised, or a PlayError that no edit is awaited for."""
        while True:
            try:
                wake = self._watcher and self._watcher.changed
                line = self.screen.ask(self._question or self._ask_afresh(), wake)
                if line is None:
                    self._reload()
                else:
                    self._take(line.strip())
            except TakenBack:
                self.say("That is taken back.")
                self.ask_again()
            except PlayError as error:
                if not self._watcher:
                    raise
                self.report(error)
                self.say("The game is as it was. Mend the story and save it, or try another way.")
                self._question = self._question or self._ask_afresh(with_status=False)

    # Talking to the player

    def say(self, text: str) -> None:
        self.screen.show([Passage("aside", text)])

    def report(self, error: Error) -> None:
        self.screen.show(reported(error))

    def refuse(self, line: str, why: str) -> None:
        self._refusals += 1
        if not self.screen.attended and self._refusals > _PATIENCE:
            raise Leave
        if self.screen.attended or not self.machine.over or self._refusals == 1:
            self.screen.show([*[Passage("typed", line)] * bool(line), Passage("hint", why)])

    def read(self, question: Question) -> str:
        """A line for a question of the player's own, which an edit must not cut short."""
        line = None
        while line is None:
            line = self.screen.ask(question, self._watcher and (lambda: False))
        return line.strip()

    def look(self) -> None:
        self.screen.show(questions.told(self.machine))
        self._arrive()

    def ask_again(self) -> None:
        self._question = None

    def _arrive(self) -> None:
        self.ask_again()
        if self.machine.over:
            folder = None if self.settings.authoring else self.folder
            self.screen.show(ending_screen(self.machine, folder))

    def _ask_afresh(self, with_status: bool = True) -> Question:
        machine, waiting = self.machine, self._broken or self.machine.over
        self._question = Question(
            WAITING if self._broken else _OVER if machine.over else questions.asked(machine),
            () if waiting else questions.offers(machine, self.shows_odds),
            not waiting and questions.is_routine(machine),
            questions.status(machine) if with_status and not machine.over else (),
            self._picks,
            lambda typed: commands.completions(self, typed),
        )
        return self._question

    # Taking a line

    def _take(self, line: str) -> None:
        if self.obey(line):
            return
        if self._broken:
            self.refuse(line, WAITING)
        elif self.machine.over:
            self.refuse(line, "The story is over: undo, restart or quit.")
        elif not line and not questions.is_routine(self.machine):
            self.refuse(line, f"This one is yours to decide. {how_to_answer(self.labels)}")
        else:
            self._answer(answers.split(self.labels, line or "1"))

    def obey(self, line: str, rolling: Machine | None = None) -> bool:
        """Carry out a line if it is a command. `rolling` is the game, if it is waiting for dice."""
        labels = [] if rolling or self._broken else self.labels
        order = commands.find(self, line, labels)
        if order is None:
            return False
        self._refusals = 0
        self.screen.show([Passage("typed", line)])
        position = self.position
        commands.carry_out(self, order, rolling)
        if self.position is position and len(line) > 1 and not line.startswith("/"):
            if len(rivals := answers.named(labels, line)) == 1:
                self.say(f'To choose "{labels[rivals[0]]}", type {rivals[0] + 1}.')
        return True

    def _picks(self, line: str) -> list[int]:
        line, labels = line.strip(), self.labels
        if not line:
            return [0] if questions.is_routine(self.machine) else []
        if commands.find(self, line, labels):
            return []
        return answers.matching(labels, answers.split(labels, line)[0])

    def _answer(self, given: list[str]) -> None:
        """Give each answer to the next question in turn, stopping at one that does not fit."""
        last_asked = None
        for n, answer in enumerate(given):
            found = answers.matching(self.labels, answer)
            if len(found) != 1:
                why = "The story is over." if self.machine.over else self._why_not(answer, found)
                if n:
                    self.refuse("", f'{why} Nothing from "{answer}" on was taken.')
                else:
                    self.refuse(", ".join(given), why)
                return
            shown = [Passage("answer", marked(self.machine.options[found[0]]))]
            if (asked := questions.asked(self.machine)) and asked != last_asked:
                shown.insert(0, Passage("question" if n else "asked", asked))
            self.screen.show(shown)
            last_asked, self._refusals = asked, 0
            if not self.make(Move("choose", str(found[0]))):
                return

    def _why_not(self, answer: str, found: list[int]) -> str:
        if found:
            numbers = [str(n + 1) for n in found]
            return f"That could be {', '.join(numbers[:-1])} or {numbers[-1]}."
        if answer.isdecimal():
            return f"There is no option {answer}. {how_to_answer(self.labels)}"
        hint = commands.nearest(self, answer) or how_to_answer(self.labels)
        return f"No option has those words. {hint}"

    # Moving

    def make(self, move: Move, start: Position | None = None) -> bool:
        """Make a move and show what comes of it. False if forced dice stood in its way."""
        start = start or self.position
        dice = OwnDice(self) if self.settings.own_dice else None
        try:
            position = start.after(move, dice)
        except PlayError as error:
            if not start.machine.script or error.diagnostics[0].code != "bad-dice":
                raise
            self.refuse("", f"{error.diagnostics[0].message} Give other `dice`, or none.")
            return False
        if dice:
            position = position._replace(move=move._replace(rolls=tuple(dice.rolls)))
        self._remember(another=move.verb == "play")
        self.position = position
        self.screen.show(questions.told(position.machine)[dice.shown if dice else 0 :])
        self._keep()
        self._arrive()
        return True

    def start(self, introduce: Callable[[Machine], None]) -> None:
        """Begin a new game, as the command line asked."""
        seed = random_seed() if self.settings.seed is None else self.settings.seed
        position = Position(Machine(self.code, seed))
        for assignment in self.settings.assignments:
            position = position.after(Move("set", assignment))
        introduce(position.machine)
        self.make(Move("play", self.settings.at), position)

    def resume(self, position: Position, same_journey: bool = False) -> None:
        """Take up a restored game."""
        self._remember(another=True)
        self.position = position
        if self.autosave and same_journey:
            self.autosave.ours = True
        elif len(self._history):
            self._keep()
        self.look()

    def undo(self, steps: int) -> int:
        """Go back, and say by how many steps. Raises SaveError if an edit has closed the way."""
        steps = min(steps, len(self._history))
        if steps:
            position = carried_over(self._history[-steps], self.code)
            if self.autosave and position.path()[0] is not self.position.path()[0]:
                self.autosave.ours = False
            self.position = position
            del self._history[-steps:]
            self._keep()
        return steps

    def _remember(self, another: bool) -> None:
        if self.position.begun:
            self._history.append(self.position)
        if another and self.autosave:
            self.autosave.ours = False
        self._broken = self._broken and not another

    def _keep(self) -> None:
        if self.autosave:
            self.screen.show(self.autosave.keep(self.position))

    def _reload(self) -> None:
        assert self._watcher is not None
        self.ask_again()
        self._broken = True
        try:
            self.code = self._watcher.load()
            self.position = carried_over(self.position, self.code)
        except StoryError as error:
            self.report(error)
        except SaveError as error:
            self.screen.show([Passage("hint", f"{error} Take the edit back, or restart.")])
        else:
            self._broken = False
            self.screen.show([Passage("title", "Reloaded")])
            self.look()


def how_to_answer(labels: Sequence[str]) -> str:
    numbers = {1: "1", 2: "1 or 2"}.get(len(labels), f"1 to {len(labels)}")
    return f"Type {numbers}, a few words of an option, or help."


def reported(error: Error) -> list[Passage]:
    if isinstance(error, StoryError):
        return [Passage("verbatim", render(found)) for found in error.diagnostics]
    return [Passage("hint", str(error))]
