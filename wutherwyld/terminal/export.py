"""Writes a journal, a recorded test or a save for the player, never over a file of their own."""

import os
from collections.abc import Callable
from itertools import chain, count
from pathlib import Path

from wutherwyld import SaveError
from wutherwyld.diagnostics import limits
from wutherwyld.project.outputs import is_free, write_output
from wutherwyld.text.sentences import tr


class Exporter:
    def __init__(self) -> None:
        # By real path and usual suffix. These files have no seal, so that a later sitting, which
        # may be of another journey, does not replace them.
        self._written: dict[tuple[str, str], bytes] = {}

    def export(self, text: str, file: str, suffix: str, stem: str) -> str:
        data = text.encode(errors="replace")
        path = self._named(file, suffix) if file else self._unnamed(stem, suffix)
        try:
            if suffix != ".md" and len(data) > limits.FILE_BYTES:
                raise OSError(0, "it would be over 32 megabytes, and too large to open again")
            write_output(path, data, self._is_ours(path, suffix))
        except FileExistsError:
            raise SaveError(tr("{path} is there already. Pick another name.", path=path)) from None
        except OSError as error:
            why = str(error.strerror).lower()
            raise SaveError(tr("{path} could not be written: {why}.", path=path, why=why)) from None
        self._written[os.path.realpath(path), suffix] = data
        return str(path)

    def _named(self, file: str, suffix: str) -> Path:
        if not file.isprintable():
            raise SaveError(tr("A file cannot have that name."))
        path = Path(os.path.expanduser(file.strip("\"'")))
        if path.name and not path.suffix and not os.path.isdir(path):
            path = path.with_name(path.name + suffix)
        return path

    def _unnamed(self, stem: str, suffix: str) -> Path:
        marks = chain([""], (f"-{n}" for n in count(2)))
        paths = (Path(f"{stem}{mark}{suffix}") for mark in marks)
        return next(path for path in paths if is_free(path, self._is_ours(path, suffix)))

    def _is_ours(self, path: Path, suffix: str) -> Callable[[bytes], bool]:
        return lambda old: old == self._written.get((os.path.realpath(path), suffix))
