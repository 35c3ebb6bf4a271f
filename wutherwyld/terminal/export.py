"""Writes a journal or a recorded test for the player, never over a file of their own."""

import os
from itertools import chain, count
from pathlib import Path

from wutherwyld import SaveError
from wutherwyld.terminal import files
from wutherwyld.translation import tr


class Exporter:
    def __init__(self) -> None:
        self._written: set[Path] = set()  # these may be written again

    def export(self, text: str, file: str, suffix: str, stem: str) -> str:
        path = self._named(file, suffix) if file else self._unnamed(stem, suffix)
        files.write(path, text)
        self._written.add(path)
        return str(path)

    def _named(self, file: str, suffix: str) -> Path:
        if not file.isprintable():
            raise SaveError(tr("A file cannot have that name."))
        path = Path(os.path.expanduser(file.strip("\"'")))
        if path.name and not path.suffix and not os.path.isdir(path):
            path = path.with_name(path.name + suffix)
        if not self._is_free(path):
            raise SaveError(tr("{path} is there already. Pick another name.", path=path))
        return path

    def _unnamed(self, stem: str, suffix: str) -> Path:
        marks = chain([""], (f"-{n}" for n in count(2)))
        return next(filter(self._is_free, (Path(f"{stem}{mark}{suffix}") for mark in marks)))

    def _is_free(self, path: Path) -> bool:
        return path in self._written or not os.path.lexists(path)
