"""The stories behind an editor's open files, as they read now, saved or not.

Parsing costs several times what checking does, so a file's tree is kept until the file changes,
and an edit parses that one file and checks the whole story again.
"""

import os
from pathlib import Path
from typing import NamedTuple

from wutherwyld.check.lint import lint
from wutherwyld.check.packages import read_file
from wutherwyld.check.program import Program
from wutherwyld.runtime.initial import prepare
from wutherwyld.syntax import nodes
from wutherwyld.syntax.declarations import parse_file
from wutherwyld.syntax.files import Home, home_of, shown
from wutherwyld.syntax.source import Source


class Document(NamedTuple):
    """One file, in its checked story."""

    program: Program
    file: nodes.File


def real(path: str | Path) -> Path:
    """The one name for a file, whatever links lead to it."""
    return Path(os.path.realpath(path))


class Workspace:
    def __init__(self) -> None:
        self._texts: dict[Path, str] = {}
        self._homes: dict[Path, Home] = {}
        self._trees: dict[tuple[Path, bool], tuple[object, nodes.File]] = {}
        # Each checked story, with the files that went into it.
        self._checked: dict[Home, tuple[Program, dict[Path, nodes.File]]] = {}

    def edit(self, path: Path, text: str) -> None:
        """Take an open file's text from the editor."""
        file = real(path)
        self._texts[file] = text
        self._homes[file] = home_of(path) or Home(file)
        self._forget(file)

    def close(self, path: Path) -> None:
        file = real(path)
        self._forget(file)
        self._texts.pop(file, None)
        self._homes.pop(file, None)

    def reload(self) -> None:
        """Note that any file may have been changed, added or removed on disk."""
        self._checked.clear()

    def programs(self) -> list[Program]:
        """Each story that has a file open."""
        homes = dict.fromkeys(self._homes.values())
        self._checked = {home: self._check(home) for home in homes}
        return [program for program, _ in self._checked.values()]

    def document(self, path: Path) -> Document | None:
        """An open file. None if its story leaves it out, as it does a hidden file."""
        file = real(path)
        if file not in self._homes:
            return None
        program, files = self._check(self._homes[file])
        return Document(program, files[file]) if file in files else None

    def _forget(self, file: Path) -> None:
        for home, (_, files) in list(self._checked.items()):
            if file in files or home == self._homes.get(file):
                del self._checked[home]

    def _check(self, home: Home) -> tuple[Program, dict[Path, nodes.File]]:
        files: dict[Path, nodes.File] = {}

        def read(path: Path, tests: bool) -> nodes.File:
            file = real(path)
            files[file] = self._tree(path, tests, self._texts.get(file))
            return files[file]

        if home not in self._checked:
            unsaved = [file for file in self._texts if not os.path.exists(file)]
            self._checked[home] = lint(home, read=read, unsaved=unsaved, run=prepare), files
        return self._checked[home]

    def _tree(self, path: Path, tests: bool, text: str | None) -> nodes.File:
        version = _stamp(path) if text is None else text
        known, tree = self._trees.get((path, tests), (None, None))
        if tree is None or known != version:
            if text is None:
                tree = read_file(path, tests)
            else:
                tree = parse_file(Source(shown(path), text.removeprefix("\ufeff")), tests=tests)
            self._trees[path, tests] = version, tree
        return tree


def _stamp(path: Path) -> object:
    """What changes when a file does. A file that cannot be looked at always counts as changed."""
    try:
        status = path.stat()
    except OSError:
        return object()
    return status.st_mtime_ns, status.st_size, status.st_ino
