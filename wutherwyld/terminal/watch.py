"""Loads a story, and notices when any of its files is saved."""

from contextlib import suppress
from pathlib import Path

from wutherwyld import Story, StoryError
from wutherwyld.project.files import Home, locate, stamp, story_files


class Watcher:
    def __init__(self, home: Home, language: str | None = None) -> None:
        # Imported here, because a start from the cache needs no parser.
        from wutherwyld.loading.builder import Builder

        self._home = home
        self._builder = Builder(home, tests=False, language=language)
        self._stamps: dict[Home, dict[Path, object]] = {home: {}}

    def changed(self) -> bool:
        return any(_stamps(home) != stamps for home, stamps in self._stamps.items())

    def load(self) -> Story:
        """Raises StoryError."""
        # Stamped before they are read, so that an edit made during the reading is not missed.
        self._stamps = {home: _stamps(home) for home in self._stamps}
        locate(self._home.path)  # which says so if the story is gone
        self._builder.reload()
        draft = self._builder.draft({})
        self._stamps |= {h: _stamps(h) for h in self._builder.homes if h not in self._stamps}
        return draft.story()


def _stamps(home: Home) -> dict[Path, object]:
    from wutherwyld.translation.finding import translation_files

    # An editor may be between removing a folder and writing it again.
    with suppress(OSError, StoryError):
        return {p: stamp(p) for p in [*story_files(home), *translation_files(home).values()]}
    return {}
