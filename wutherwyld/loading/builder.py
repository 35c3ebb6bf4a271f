"""Builds one story again and again while it is edited."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from wutherwyld.check.checker import check
from wutherwyld.check.lint import add_warnings
from wutherwyld.check.program import Program
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.loading.from_source import link_program
from wutherwyld.loading.with_tests import UnderTest, under_test
from wutherwyld.project.editor_source import MARK, EditorSource
from wutherwyld.project.encodings import decode
from wutherwyld.project.files import Home, read_bytes, real, shown, stamp
from wutherwyld.runtime.game import Story
from wutherwyld.syntax import nodes
from wutherwyld.syntax.declarations import parse_file


class Draft:
    """A story as it read at one moment."""

    def __init__(self, program: Program, files: dict[Path, nodes.File]) -> None:
        self.program, self.files = program, files
        self.errors = program.errors

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """All that `lint` finds."""
        kept = [*self.program.diagnostics]
        found = add_warnings(self.program, run=link_program).diagnostics
        self.program.diagnostics = kept
        return found

    def story(self) -> Story:
        """Raises StoryError."""
        return self.under_test().game

    def under_test(self) -> UnderTest:
        """Raises StoryError."""
        return self._under_test

    @cached_property
    def _under_test(self) -> UnderTest:
        return under_test(self.program)


class Builder:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._trees: dict[tuple[Path, bool], tuple[object, nodes.File]] = {}
        self._last: tuple[object, Draft] | None = None
        self.homes = [home]  # of its story and those that it uses, when it was last built

    def reload(self) -> None:
        """Note that any file may have been changed, added or removed on disk."""
        self._last = None

    def draft(self, texts: Mapping[Path, str], unsaved: Iterable[Path] = ()) -> Draft:
        files: dict[Path, nodes.File] = {}

        def read(path: Path, tests: bool) -> nodes.File:
            file = real(path)
            files[file] = self._tree(path, tests, texts.get(file))
            return files[file]

        given = dict(texts), set(unsaved)
        if not self._last or self._last[0] != given:
            self._last = given, Draft(check(self._home, read=read, unsaved=given[1]), files)
            self.homes = [p.home for p in self._last[1].program.packages if p.home]
        return self._last[1]

    def _tree(self, path: Path, tests: bool, text: str | None) -> nodes.File:
        version = stamp(path) if text is None else text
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
