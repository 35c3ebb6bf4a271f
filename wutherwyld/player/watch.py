"""Loads a story, notices when its files are saved, and carries a game over to the new text."""

from contextlib import suppress
from pathlib import Path

from wutherwyld.check.checker import check
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.player.journey import Position, refitted, retraced
from wutherwyld.project.files import Home, story_files
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.initial import prepare

WAITING = "The game is waiting for the story to be mended and saved."
_Stamps = dict[Path, tuple[int, int, int]]


class Watcher:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._stamps: dict[Home, _Stamps] = {home: {}}

    def changed(self) -> bool:
        return any(_stamps(home) != stamps for home, stamps in self._stamps.items())

    def load(self) -> Code:
        """Raises StoryError."""
        # Stamped before they are read, so that an edit made during the reading is not missed.
        self._stamps = {home: _stamps(home) for home in self._stamps}
        program = check(self._home, tests=not self._home.bundled)
        for package in program.packages:
            if package.home and package.home not in self._stamps:
                self._stamps[package.home] = _stamps(package.home)
        return prepare(program)


def _stamps(home: Home) -> _Stamps:
    stamps = {}
    # An editor may be between removing a file and writing it again.
    with suppress(OSError, StoryError):
        for path in story_files(home):
            stat = path.stat()
            stamps[path] = stat.st_mtime_ns, stat.st_size, stat.st_ino
    return stamps


def carried_over(position: Position, code: Code) -> Position:
    """The same place in an edited story, as a save would find it. Raises SaveError."""
    if position.machine.code.program is code.program:
        return position
    machine = refitted(position.machine, code)
    # A save shows the words that it was made with; playing up to it again shows the new ones.
    again = retraced(machine, position.moves())
    if again is None and position.move and position.before and position.before.begun:
        with suppress(SaveError):
            again = retraced(machine, [position.move], refitted(position.before.machine, code))
    if again is None:
        return Position(machine)
    known = {*position.machine.events, *again.machine.events}
    again.machine.events[:0] = [e for e in machine.events if e.kind == "note" and e not in known]
    return again
