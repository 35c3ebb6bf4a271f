"""The story that is being written, and how the page names its files and places.

The story's own files are named from its folder. Those of a story that it uses begin with a slash
and that story's name. Lines count from 1, and columns from 0, in JavaScript's UTF-16 units.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from wutherwyld.authoring.lsp.workspace import Document, Workspace
from wutherwyld.diagnostics.diagnostic import Error, StoryError
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.loading.drafts import Draft
from wutherwyld.project.files import Home, is_story_file, real, stamp, story_files
from wutherwyld.runtime.game import Story

Json = dict[str, Any]


class Manuscript:
    def __init__(self, home: Home, report_progress: Callable[[float], None]) -> None:
        self.home, self.report_progress = home, report_progress
        self.folder = home.path.parent if is_story_file(home.path) else home.path
        self.workspace = Workspace()
        self.texts: dict[Path, str] = {}  # as the page has them, saved or not
        self.reloads = 0
        self._names: dict[str, str | None] = {}
        self._used: dict[Path, object] | None = None

    @property
    def draft(self) -> Draft:
        return self.workspace.draft(self.home)

    def refuse_errors(self) -> None:
        if self.draft.errors:
            raise Error("Mend the story's mistakes first. They are listed under the text.")

    def story(self) -> Story:
        """Raises Error."""
        self.refuse_errors()
        return self.draft.story()

    def counting_to(self, total: int) -> Callable[[int], None]:
        """A function to tell each time that some more of the work is done."""
        done = 0

        def count(more: int) -> None:
            nonlocal done
            done += more
            self.report_progress(done / total)

        return count

    def edit(self, texts: dict[str, str | None], reload: bool) -> None:
        """A text is None if its file has gone. With `reload`, other files have changed too."""
        for name, text in texts.items():
            if text is None:
                self.workspace.close(self.folder / name)
                self.texts.pop(real(self.folder / name), None)
            else:
                self.workspace.edit(self.folder / name, text)
                self.texts[real(self.folder / name)] = text
        if reload:
            self.workspace.reload()
            self.reloads += 1

    def used_changed(self) -> bool:
        """Whether a story that this one uses has changed on disk since this was last asked."""
        known, self._used = self._used, {}
        for package in self.draft.program.packages[:-1]:
            with suppress(StoryError):
                paths = story_files(package.home) if package.home else []
                self._used |= {path: stamp(path) for path in paths}
        return known != self._used

    def source(self, file: str) -> str:
        """The text of any file that went into the story."""
        if document := self.document(file):
            return document.file.source.text
        raise Error(f"{file.lstrip('/')} is no longer part of the story.")

    def document(self, file: str) -> Document | None:
        trees = (tree for tree in self.draft.files.values() if self.name_of(tree.source) == file)
        return next((Document(self.draft.program, tree) for tree in trees), None)

    def name_of(self, source: Source) -> str | None:
        """None for text that is in no file."""
        if source.path not in self._names:
            self._names[source.path] = self.name_at(Path(os.path.abspath(source.path)))
        return self._names[source.path]

    def name_at(self, path: Path) -> str | None:
        if not (os.path.isfile(path) or real(path) in self.texts):
            return None
        homes = (package.home for package in self.draft.program.packages if package.home)
        around = [home for home in homes if path.is_relative_to(home.path)]
        home = max(around, key=lambda home: len(home.path.parts), default=Home(path))
        name = path.name if path == home.path else path.relative_to(home.path).as_posix()
        return name if home == self.home else f"/{home.name}/{name}"

    def is_own(self, span: SourceRange) -> bool:
        return not (self.name_of(span.source) or "/").startswith("/")

    def place(self, span: SourceRange) -> Json | None:
        source, start, end = span
        if file := self.name_of(source):
            return {"file": file, "from": _position(source, start), "to": _position(source, end)}
        return None


def _position(source: Source, offset: int) -> tuple[int, int]:
    line, column = source.position(offset)
    return line, len(source.line(line)[: column - 1].encode("utf-16-le", "surrogatepass")) // 2


def offset_of(source: Source, position: list[int]) -> int:
    line, column = min(position[0], len(source.line_starts)), position[1]
    before = source.line(line).encode("utf-16-le", "surrogatepass")[: 2 * column]
    return source.line_starts[line - 1] + len(before.decode("utf-16-le", "surrogatepass"))
