"""Keeps the journey in hand after every choice, without losing the one before."""

from wutherwyld.player.folder import AUTOSAVE, PREVIOUS, Folder, opened
from wutherwyld.player.journey import Position
from wutherwyld.player.screen import Passage
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import SaveError


class Autosave:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.ours = False  # whether the file holds the journey in hand, rather than another
        self.failing = False

    def keep(self, position: Position) -> list[Passage]:
        """Save, and give whatever the player should be told about it."""
        if not self.ours and position.move and position.move.verb == "play":
            return []  # nothing is chosen yet, so there is nothing worth the other's place
        told = []
        try:
            if not self.ours and self._worth_keeping(position.machine.code):
                self._folder.copy(AUTOSAVE, PREVIOUS)
                told = [Passage("aside", f"The journey you left is kept as `{PREVIOUS}`.")]
            self._folder.save(AUTOSAVE, position)
        except SaveError as error:
            failing, self.failing = self.failing, True
            warning = f"This game is not being saved, but you can play on. {error}"
            return [] if failing else [Passage("hint", warning)]
        if self.failing:
            told.append(Passage("aside", "This game is being saved again."))
        self.ours, self.failing = True, False
        return told

    def _worth_keeping(self, code: Code) -> bool:
        if not self._folder.has(AUTOSAVE):
            return False
        try:
            return not opened(code, self._folder.slot(AUTOSAVE)).machine.over
        except SaveError:
            return True  # it may open again once the story, or the file, is mended
