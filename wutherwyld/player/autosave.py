"""Keeps the journey in hand after every choice, without losing the one before."""

from wutherwyld.player.folder import AUTOSAVE, PREVIOUS, Folder, opened
from wutherwyld.player.journey import Position
from wutherwyld.player.screen import Passage
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.machine import Machine


class Autosave:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.holds: Machine | None = None  # the game that was last put in the file
        self._made: float | None = None  # and when, which shows if another game has been there
        self._failing = False

    def keep(self, position: Position) -> list[Passage]:
        """Save, and give whatever the player should be told about it."""
        machine, told = position.machine, []
        ours = self.holds is not None and self.holds.seed == machine.seed
        if not ours and position.move and position.move.verb == "play":
            return []  # nothing is chosen yet, so nothing is worth another journey's place
        try:
            untouched = ours and self._made == self._folder.made(AUTOSAVE)
            if not untouched and self._holds_another(machine):
                self._folder.copy(AUTOSAVE, PREVIOUS)
                if not ours:
                    told = [Passage("aside", f"Your last journey is kept: restore {PREVIOUS}")]
            self._folder.save(AUTOSAVE, position)
        except SaveError as error:
            was_failing, self._failing = self._failing, True
            warning = f"This game is not being saved, but you can play on. {error}"
            return [] if was_failing else [Passage("hint", warning)]
        if self._failing:
            told.append(Passage("aside", "This game is being saved again."))
        self.holds, self._made, self._failing = machine, self._folder.made(AUTOSAVE), False
        return told

    def _holds_another(self, machine: Machine) -> bool:
        """Whether the file has an unfinished journey that is not this one."""
        if not self._folder.has(AUTOSAVE):
            return False
        try:
            there = opened(machine.code, self._folder.slot(AUTOSAVE)).machine
        except SaveError:
            return True  # it may open again once the story, or the file, is mended
        return not there.over and there.seed != machine.seed
