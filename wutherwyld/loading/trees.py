"""The trees of one story's files, kept up to date with an editor's texts and with the disk."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import Source
from wutherwyld.project.editor_source import MARK, EditorSource
from wutherwyld.project.encodings import decode
from wutherwyld.project.files import read_bytes, real, shown, stamp
from wutherwyld.syntax import nodes
from wutherwyld.syntax.edits import Edit, EditedFile


@dataclass
class _Known:
    path: Path
    tests: bool
    version: object  # the editor's text, or else the stamp on the disk
    tree: EditedFile


class Trees:
    """Each of its tables is by a file's real path."""

    def __init__(self) -> None:
        self.texts: dict[Path, str] = {}  # of open files
        self.files: dict[Path, nodes.File] = {}
        self._known: dict[Path, list[_Known]] = {}  # two stories may reach a file through links

    def read(self, path: Path, tests: bool) -> nodes.File:
        """A `FileReader`."""
        text = self.texts.get(file := real(path))
        for known in self._known.get(file, ()):
            if (known.path, known.tests) == (path, tests):
                return known.tree.file
        version = stamp(path) if text is None else text
        source, warnings = _source(path, text)
        self._known.setdefault(file, []).append(
            _Known(path, tests, version, tree := EditedFile(source, tests))
        )
        tree.file.diagnostics += warnings
        self.files[file] = tree.file
        return tree.file

    def update(self, texts: Mapping[Path, str], from_disk: bool) -> list[Edit] | None:
        """What has changed in the files that were read. None if one can no longer be."""
        files = [*self._known] if from_disk else [*texts.keys() | self.texts.keys()]
        self.texts, count = dict(texts), len(self._known)
        edits: list[Edit] = []
        for file in files:
            try:
                edits += filter(None, [self._edit(file, k) for k in self._known.get(file, ())])
            except StoryError:
                del self._known[file], self.files[file]
        return edits if len(self._known) == count else None

    def keep_only(self, sources: set[Source]) -> None:
        for file, known in [*self._known.items()]:
            if not any(each.tree.file.source in sources for each in known):
                del self._known[file], self.files[file]

    def _edit(self, file: Path, known: _Known) -> Edit | None:
        text = self.texts.get(file)
        # Stamped before it is read, so that a save made during the reading is not missed.
        if (version := stamp(known.path) if text is None else text) == known.version:
            return None
        source, warnings = _source(known.path, text)
        known.version, edit = version, known.tree.edit(source)
        edit.file.diagnostics += warnings
        self.files[file] = edit.file
        return edit


def _source(path: Path, text: str | None) -> tuple[Source, list[Diagnostic]]:
    """A file that is not open has the columns that it would have if it were."""
    if text is not None:
        return EditorSource(shown(path), text), []
    data = read_bytes(path)
    source, warnings = decode(data, shown(path))
    if MARK in (text := data.decode(source.encoding, "replace").removeprefix(MARK)):
        source = EditorSource(source.path, text)
    return source, warnings
