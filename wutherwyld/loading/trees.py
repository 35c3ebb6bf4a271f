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
    real: Path
    version: object  # the editor's text, or else the stamp on the disk
    tree: EditedFile


class Trees:
    def __init__(self) -> None:
        self.texts: dict[Path, str] = {}  # of open files, by their real paths
        self._known: dict[tuple[Path, bool], _Known] = {}

    def read(self, path: Path, tests: bool) -> nodes.File:
        """A `FileReader`."""
        if (known := self._known.get((path, tests))) is None:
            text = self.texts.get(file := real(path))
            version = stamp(path) if text is None else text
            source, warnings = _source(path, text)
            known = self._known[path, tests] = _Known(file, version, EditedFile(source, tests))
            known.tree.file.diagnostics += warnings
        return known.tree.file

    def update(self, texts: Mapping[Path, str], from_disk: bool) -> list[Edit] | None:
        """What has changed in the files that were read. None if one can no longer be."""
        self.texts, edits, count = dict(texts), [], len(self._known)
        for (path, tests), known in [*self._known.items()]:
            text = self.texts.get(known.real)
            if text is None and not from_disk and not isinstance(known.version, str):
                continue
            # Stamped before it is read, so that a save made during the reading is not missed.
            if (version := stamp(path) if text is None else text) == known.version:
                continue
            try:
                source, warnings = _source(path, text)
            except StoryError:
                del self._known[path, tests]
                continue
            known.version, known.real = version, real(path)
            edits.append(known.tree.edit(source))
            known.tree.file.diagnostics += warnings
        return edits if len(self._known) == count else None

    def files(self, sources: set[Source]) -> dict[Path, nodes.File]:
        """Those with these sources, by their real paths. It forgets all the others."""
        self._known = {k: v for k, v in self._known.items() if v.tree.file.source in sources}
        return {known.real: known.tree.file for known in self._known.values()}


def _source(path: Path, text: str | None) -> tuple[Source, list[Diagnostic]]:
    """A file that is not open has the columns that it would have if it were."""
    if text is not None:
        return EditorSource(shown(path), text), []
    data = read_bytes(path)
    source, warnings = decode(data, shown(path))
    if MARK in (text := data.decode(source.encoding, "replace").removeprefix(MARK)):
        source = EditorSource(source.path, text)
    return source, warnings
