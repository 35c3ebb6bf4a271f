"""Writes what a command makes, never over a file that it did not write or that has been changed.

A file that is made again and again, perhaps on another machine, ends in a seal: a comment that
holds the command's name and a checksum of the rest.
"""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.project.writing import replace_file, rewrite_file

HTML_COMMENT = "<!-- {} -->"
_SEAL = "Written by wutherwyld {command}, which replaces it only while it is unchanged: {checksum}"
_SEAL_LINE = re.compile(rb"(?m)^\S+ Written by wutherwyld .* unchanged: [0-9a-f]{16}( -->)?\r?$")


def is_free(path: Path, is_ours: Callable[[bytes], bool]) -> bool:
    """Whether nothing is there, or a file whose content passes `is_ours`."""
    try:
        return not os.path.exists(path) or (path.is_file() and is_ours(path.read_bytes()))
    except OSError:
        return False


def write_output(path: Path, data: bytes, is_ours: Callable[[bytes], bool]) -> None:
    """Raises FileExistsError unless the path `is_free`, and OSError if it cannot be written."""
    if not is_free(path, is_ours):
        raise FileExistsError(0, "it is there already")
    (rewrite_file if os.path.exists(path) else replace_file)(path, data)


def without_seal(data: bytes) -> bytes:
    """Also without what git or an editor may change unasked: line ends and a byte order mark."""
    text = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    return _SEAL_LINE.sub(b"", text).rstrip(b"\n")


class Written(NamedTuple):
    path: Path
    copy: Path | None  # of the file that was there, if there was no telling whether it was changed

    @property
    def notes(self) -> list[str]:
        return [f"The file that was there is kept as {self.copy}."] if self.copy else []


class SealedOutput(NamedTuple):
    """One command's kind of file. Its methods raise Error."""

    command: str
    comment: str  # a line of comment in the file's format, with `{}` for the words
    unsealed: re.Pattern[bytes]  # how such a file starts if it was written with no seal

    def check(self, path: Path) -> None:
        """Refuse now what `write` would, so that no long work is wasted."""
        with self._reported(path):
            if not is_free(path, lambda old: self._is_intact(old) or self._is_unsealed(old)):
                raise FileExistsError

    def write(self, path: Path, data: bytes) -> Written:
        content, copy = without_seal(data), None

        def is_ours(old: bytes) -> bool:
            return without_seal(old) == content or self._is_intact(old)

        with self._reported(path):
            if not is_free(path, is_ours):
                self.check(path)
                copy = _copy_beside(path)
            write_output(
                path, self.sealed(data), lambda old: is_ours(old) or self._is_unsealed(old)
            )
        return Written(path, copy)

    def sealed(self, data: bytes) -> bytes:
        content = without_seal(data)
        return b"%s\n%s\n" % (content, self._seal(content))

    def _seal(self, content: bytes) -> bytes:
        checksum = hashlib.sha256(content).hexdigest()[:16]
        return self.comment.format(_SEAL.format(command=self.command, checksum=checksum)).encode()

    def _is_intact(self, old: bytes) -> bool:
        return self._seal(without_seal(old)) in old

    def _is_unsealed(self, old: bytes) -> bool:
        return not _SEAL_LINE.search(old) and bool(self.unsealed.match(without_seal(old)))

    @contextmanager
    def _reported(self, path: Path) -> Iterator[None]:
        try:
            yield
        except FileExistsError:
            raise Error(
                f"{path} was not made by `wutherwyld {self.command}`, or has been changed since, "
                "so it is left as it is. Move or delete it to have a new one written there."
            ) from None
        except OSError as error:
            raise Error(f"{path} could not be written: {str(error.strerror).lower()}.") from None


def _copy_beside(path: Path) -> Path:
    names = (Path(f"{path}.old{number}") for number in chain([""], count(2)))
    copy = next(name for name in names if not os.path.lexists(name))
    replace_file(copy, path.read_bytes())
    return copy
