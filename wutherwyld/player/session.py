"""One sitting's game: where it stands, how it moves on, and the way back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wutherwyld.player import questions
from wutherwyld.player.autosave import Autosave
from wutherwyld.player.endings import ending_screen
from wutherwyld.player.folder import Folder
from wutherwyld.player.journey import Move, Position
from wutherwyld.player.own_dice import OwnDice
from wutherwyld.player.screen import Passage, Screen
from wutherwyld.player.watch import carried_over
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import ChoiceError, PlayError
from wutherwyld.runtime.game import random_seed
from wutherwyld.runtime.machine import Machine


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
    def __init__(self, code: Code, folder: Folder, screen: Screen, settings: Settings) -> None:
        self.code, self.folder, self.screen, self.settings = code, folder, screen, settings
        self.position = Position(Machine(code))
        self.shows_odds = True
        self.stale = True  # the question must be put afresh
        self.held_up = False  # by an edit that does not load, or has no place for this game
        self.written: set[Path] = set()  # files that are ours to write again
        self.own_dice: Callable[[], OwnDice] | None = None
        keeps = screen.attended and settings.seed is None and not settings.authoring
        self.autosave = Autosave(folder) if keeps else None
        self._history: list[Position] = []

    @property
    def machine(self) -> Machine:
        return self.position.machine

    @property
    def labels(self) -> list[str]:
        """Of the options that can be picked now."""
        return [] if self.held_up else [option.label for option in self.machine.options]

    def say(self, text: str) -> None:
        self.screen.show([Passage("aside", text)])

    def look(self) -> None:
        """Show again all that has happened since the last choice."""
        position, shown = self.position, questions.told(self.machine)
        while position.before and position.move and position.move.verb in ("set", "dice"):
            position = position.before
            shown[:0] = questions.told(position.machine)
        self.screen.show(shown)
        self._arrive()

    def rigged(self, position: Position) -> Position:
        """A position with the command line's assignments made."""
        for assignment in self.settings.assignments:
            position = position.after(Move("set", assignment))
        return position

    def start(self, introduce: Callable[[Machine], None]) -> None:
        """Begin a new game, as the command line asked."""
        seed = random_seed() if self.settings.seed is None else self.settings.seed
        position = self.rigged(Position(Machine(self.code, seed)))
        if forced := self.machine.script:  # the only way to force a roll that comes first
            position = position.after(Move("dice", " ".join(map(str, forced))))
        introduce(position.machine)
        self.make(Move("play", self.settings.at), position)

    def make(self, move: Move, start: Position | None = None) -> None:
        """Make a move and show what comes of it. If that fails, the game is as it was."""
        start = start or self.position
        dice = self.own_dice() if self.own_dice else None
        try:
            position = start.after(move, dice)
        except PlayError as error:
            if start.machine.script and error.diagnostics[0].code == "bad-dice":
                cause = error.diagnostics[0].message
                raise ChoiceError(f"{cause} Force other dice, or type dice alone.") from None
            raise
        if dice:
            position = position._replace(move=move._replace(rolls=tuple(dice.rolls)))
        self.screen.show(questions.told(position.machine)[dice.shown if dice else 0 :])
        self._go(position)
        if move.verb != "dice":
            self._arrive()

    def resume(self, position: Position) -> None:
        """Take up a restored game."""
        if self.position.begun:
            self._go(position)
        self.position = position
        self.look()

    def undo(self, steps: int) -> int:
        """Go back, and say by how many steps. Raises SaveError if an edit has closed the way."""
        steps = min(steps, len(self._history))
        if steps:
            self.position = carried_over(self._history[-steps], self.code)
            del self._history[-steps:]
            self._keep()
        return steps

    def adopt(self, code: Code) -> None:
        """Play on in an edited story. Raises SaveError if it has no place for this game."""
        self.code = code
        self.position, self.held_up = carried_over(self.position, code), False

    def _go(self, position: Position) -> None:
        if self.position.begun:
            self._history.append(self.position)
        self.position, self.held_up = position, False
        self._keep()

    def _keep(self) -> None:
        if self.autosave:
            self.screen.show(self.autosave.keep(self.position))

    def _arrive(self) -> None:
        self.stale = True
        if self.machine.over:
            folder = None if self.settings.authoring else self.folder
            self.screen.show(ending_screen(self.machine, folder))
