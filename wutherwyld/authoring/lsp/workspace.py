"""The stories behind an editor's open files, as they read now, saved or not.

Each story has a `Builder`. Looking for warnings costs far more than building after an edit, so it
is a separate step, and the last warnings found are shown until it has run.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from wutherwyld.check.program import Program
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, span_of
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.loading.builder import Builder
from wutherwyld.loading.drafts import Draft
from wutherwyld.project.files import Home, home_of, stamp, story_files
from wutherwyld.project.files import real as real
from wutherwyld.syntax import nodes


class Document(NamedTuple):
    """One file, in its checked story. Both are good only until the next edit."""

    program: Program
    file: nodes.File


class Workspace:
    def __init__(self) -> None:
        self._texts: dict[Path, str] = {}
        self._homes: dict[Path, Home] = {}
        self._never_saved: set[Path] = set()  # open files that were not on disk when last edited
        self._disk: dict[Path, object] = {}  # the stamp of each file, when it was last looked at
        self._builders: dict[Home, Builder] = {}
        self._held: set[Home] = set()  # built even when none of their files is open
        self._linted: dict[Home, Draft] = {}  # the last draft whose warnings were found

    def edit(self, path: Path, text: str) -> None:
        """Take an open file's text from the editor."""
        file = real(path)
        self._texts[file] = text
        self._homes[file] = home_of(path) or Home(file)
        if not os.path.exists(file):
            self._never_saved.add(file)

    def close(self, path: Path) -> None:
        file = real(path)
        self._texts.pop(file, None)
        self._homes.pop(file, None)
        self._never_saved.discard(file)

    def reload(self) -> None:
        """Note that any file may have been changed, added or removed on disk."""
        for builder in self._builders.values():
            builder.reload()
        self._homes = {file: home_of(file) or home for file, home in self._homes.items()}

    def changed_on_disk(self) -> bool:
        """Whether a file was changed, added or removed since this was last asked.

        Some editors never say, so the server asks every so often.
        """
        homes = {home_of(file) or home for file, home in self._homes.items()}
        homes |= {home for builder in self._builders.values() for home in builder.homes}
        known, self._disk = self._disk, {}
        for home in homes:
            with suppress(StoryError):
                self._disk |= {path: stamp(path) for path in story_files(home)}
        return known != self._disk

    def draft(self, home: Home) -> Draft:
        """A story as it reads now. From here on it counts as open, whether its files are or not."""
        self._held.add(home)
        return self._draft(home)

    def checked_with(self, program: Program, texts: dict[Path, str]) -> Program:
        """A story as it would be if some files had other text."""
        assert program.root.home
        return self._builders[program.root.home].checked_with(texts)

    def programs(self) -> list[Program]:
        """Each story that is open."""
        return [draft.program for draft in self._open().values()]

    def document(self, path: Path) -> Document | None:
        """An open file. None if its story leaves it out, as it does a hidden file."""
        file = real(path)
        if file not in self._homes:
            return None
        draft = self._draft(self._homes[file])
        return Document(draft.program, draft.files[file]) if file in draft.files else None

    def diagnostics(self, *, fresh_warnings: bool) -> Iterator[Diagnostic]:
        for home, draft in self._open().items():
            if fresh_warnings:
                self._linted[home] = draft
            if (linted := self._linted.get(home)) is draft:
                yield from draft.diagnostics
                continue
            yield from draft.errors
            for earlier in linted.diagnostics if linted else ():
                file = draft.files.get(real(earlier.file))
                if file and linted and earlier not in linted.errors:
                    if span := _moved(span_of(earlier), file.source):
                        yield replace(earlier, _span=span)

    def _open(self) -> dict[Home, Draft]:
        drafts = {home: self._draft(home) for home in [*self._homes.values(), *self._held]}
        self._builders = {home: self._builders[home] for home in drafts}
        self._linted = {home: draft for home, draft in self._linted.items() if home in drafts}
        return drafts

    def _draft(self, home: Home) -> Draft:
        if home not in self._builders:
            self._builders[home] = Builder(home)
        return self._builders[home].draft(self._texts, self._unsaved())

    def _unsaved(self) -> set[Path]:
        """New files count. One that was deleted or moved while it was open does not."""
        self._never_saved = {file for file in self._never_saved if not os.path.exists(file)}
        return self._never_saved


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
