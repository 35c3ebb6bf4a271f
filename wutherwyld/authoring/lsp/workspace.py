"""The stories behind an editor's open files, as they read now, saved or not.

Parsing costs several times what checking does, so a file's tree is kept until the file changes,
and an edit parses that one file and checks the whole story again. Looking for warnings costs as
much again, so it is a separate step, and the last warnings found are shown until it has run.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from wutherwyld.authoring.lsp.editor_source import MARK, EditorSource
from wutherwyld.check.checker import check
from wutherwyld.check.lint import add_warnings
from wutherwyld.check.program import Program
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, span_of
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.loading.from_source import link_program
from wutherwyld.project.encodings import decode
from wutherwyld.project.files import Home, home_of, read_bytes, shown, story_files
from wutherwyld.syntax import nodes
from wutherwyld.syntax.declarations import parse_file


class Document(NamedTuple):
    """One file, in its checked story."""

    program: Program
    file: nodes.File


@dataclass
class _Story:
    program: Program
    files: dict[Path, nodes.File]  # all that went into it
    linted: bool = False


def real(path: str | Path) -> Path:
    """The one name for a file, whatever links lead to it."""
    return Path(os.path.realpath(path))


class Workspace:
    def __init__(self) -> None:
        self._texts: dict[Path, str] = {}
        self._homes: dict[Path, Home] = {}
        self._never_saved: set[Path] = set()  # open files that were not on disk when last edited
        self._disk: dict[Path, object] = {}  # the stamp of each file, when it was last looked at
        self._trees: dict[tuple[Path, bool], tuple[object, nodes.File]] = {}
        self._stories: dict[Home, _Story] = {}
        self._warnings: dict[Home, list[Diagnostic]] = {}  # all that only the linter finds

    def edit(self, path: Path, text: str) -> None:
        """Take an open file's text from the editor."""
        file = real(path)
        self._texts[file] = text
        self._homes[file] = home_of(path) or Home(file)
        if not os.path.exists(file):
            self._never_saved.add(file)
        self._forget(file)

    def close(self, path: Path) -> None:
        file = real(path)
        self._forget(file)
        self._texts.pop(file, None)
        self._homes.pop(file, None)
        self._never_saved.discard(file)

    def reload(self) -> None:
        """Note that any file may have been changed, added or removed on disk."""
        self._stories.clear()
        self._homes = {file: home_of(file) or home for file, home in self._homes.items()}

    def changed_on_disk(self) -> bool:
        """Whether a file was changed, added or removed since this was last asked.

        Some editors never say, so the server asks every so often.
        """
        homes = {home_of(file) or home for file, home in self._homes.items()}
        homes |= {p.home for s in self._stories.values() for p in s.program.packages if p.home}
        known, self._disk = self._disk, {}
        for home in homes:
            with suppress(StoryError):
                self._disk |= {path: _stamp(path) for path in story_files(home)}
        return known != self._disk

    def checked_with(self, program: Program, texts: dict[Path, str]) -> Program:
        """A story as it would be if some files had other text."""

        def read(path: Path, tests: bool) -> nodes.File:
            if (file := real(path)) in texts:
                return parse_file(Source(shown(path), texts[file]), tests=tests)
            return self._tree(path, tests, self._texts.get(file))

        assert program.root.home
        return check(program.root.home, read=read, unsaved=self._unsaved())

    def programs(self) -> list[Program]:
        """Each story that has a file open."""
        return [story.program for _, story in self._open()]

    def document(self, path: Path) -> Document | None:
        """An open file. None if its story leaves it out, as it does a hidden file."""
        file = real(path)
        if file not in self._homes:
            return None
        story = self._story(self._homes[file])
        return Document(story.program, story.files[file]) if file in story.files else None

    def diagnostics(self, *, fresh_warnings: bool) -> Iterator[Diagnostic]:
        for home, story in self._open():
            if fresh_warnings and not story.linted:
                errors = set(story.program.errors)
                add_warnings(story.program, run=link_program)
                self._warnings[home] = [d for d in story.program.diagnostics if d not in errors]
                story.linted = True
            if story.linted:
                yield from story.program.diagnostics
                continue
            yield from story.program.errors
            for earlier in self._warnings.get(home, ()):
                file = story.files.get(real(earlier.file))
                if file and (span := _moved(span_of(earlier), file.source)):
                    yield replace(earlier, _span=span)

    def _open(self) -> list[tuple[Home, _Story]]:
        self._stories = {home: self._story(home) for home in self._homes.values()}
        return list(self._stories.items())

    def _forget(self, file: Path) -> None:
        for home, story in list(self._stories.items()):
            if file in story.files or home == self._homes.get(file):
                del self._stories[home]

    def _story(self, home: Home) -> _Story:
        files: dict[Path, nodes.File] = {}

        def read(path: Path, tests: bool) -> nodes.File:
            file = real(path)
            files[file] = self._tree(path, tests, self._texts.get(file))
            return files[file]

        if home not in self._stories:
            self._stories[home] = _Story(check(home, read=read, unsaved=self._unsaved()), files)
        return self._stories[home]

    def _unsaved(self) -> set[Path]:
        """New files count. One that was deleted or moved while it was open does not."""
        self._never_saved = {file for file in self._never_saved if not os.path.exists(file)}
        return self._never_saved

    def _tree(self, path: Path, tests: bool, text: str | None) -> nodes.File:
        version = _stamp(path) if text is None else text
        known, tree = self._trees.get((path, tests), (None, None))
        if tree is None or known != version:
            if text is None:
                tree = _read(path, tests)
            else:
                tree = parse_file(EditorSource(shown(path), text), tests=tests)
            self._trees[path, tests] = version, tree
        return tree


def _read(path: Path, tests: bool) -> nodes.File:
    """A file that is not open, with the columns that it would have if it were."""
    data = read_bytes(path)
    source, warnings = decode(data, shown(path))
    if MARK in (text := data.decode(source.encoding, "replace").removeprefix(MARK)):
        source = EditorSource(source.path, text)
    file = parse_file(source, tests=tests)
    file.diagnostics += warnings
    return file


def _moved(span: SourceRange, source: Source) -> SourceRange | None:
    """A span in a later text of its file, if all before it or all after it is as it was."""
    old, start, end = span.source.text, span.start, span.end
    if source.text.startswith(old[:end]):
        return SourceRange(source, start, end)
    grown = len(source.text) - len(old)
    return (
        SourceRange(source, start + grown, end + grown)
        if source.text.endswith(old[start:])
        else None
    )


def _stamp(path: Path) -> object:
    """What changes when a file does. None if it cannot be looked at."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
