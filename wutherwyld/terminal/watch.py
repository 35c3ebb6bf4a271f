"""Loads a story, and notices when any of its files is saved."""

from contextlib import suppress
from pathlib import Path

from wutherwyld import Story, StoryError, load
from wutherwyld.project.files import Home, story_files
from wutherwyld.runtime.inside import homes_of

_Stamps = dict[Path, tuple[int, int, int]]


class Watcher:
    def __init__(self, home: Home, language: str | None = None) -> None:
        self._home, self._language = home, language
        self._stamps: dict[Home, _Stamps] = {home: {}}

    def changed(self) -> bool:
        return any(_stamps(home) != stamps for home, stamps in self._stamps.items())

    def load(self) -> Story:
        """Raises StoryError."""
        # Stamped before they are read, so that an edit made during the reading is not missed.
        self._stamps = {home: _stamps(home) for home in self._stamps}
        story = load(self._home.path, language=self._language)
        self._stamps = {home: _stamps(home) for home in homes_of(story)} | self._stamps
        return story


def _stamps(home: Home) -> _Stamps:
    from wutherwyld.translation.finding import translation_files

    stamps = {}
    # An editor may be between removing a file and writing it again.
    with suppress(OSError, StoryError):
        for path in [*story_files(home), *translation_files(home).values()]:
            stat = path.stat()
            stamps[path] = stat.st_mtime_ns, stat.st_size, stat.st_ino
    return stamps
