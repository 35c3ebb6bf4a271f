"""A story's files on disk, as the editor reads and saves them.

A file's version changes when the file does. A save names the version that it replaces, so that
it never overwrites what the author has not seen.
"""

import os
from contextlib import suppress
from pathlib import Path

from wutherwyld.diagnostics.diagnostic import Error, StoryError
from wutherwyld.editor.file_names import is_story_part, is_text
from wutherwyld.project.encodings import decode, encode_like
from wutherwyld.project.files import Home, is_story_file, read_bytes, real, stamp
from wutherwyld.project.inputs import digest
from wutherwyld.project.writing import replace_file, rewrite_file


class Outside(Error):
    """A name that leads to no file of the story's."""


class Changed(Error):
    """A file is no longer the version that was to be replaced."""


class Folder:
    """Its methods raise Error."""

    def __init__(self, home: Home) -> None:
        self.home, self.is_one_file = home, is_story_file(home.path)
        self._top = home.path.parent if self.is_one_file else home.path

    def versions(self) -> dict[str, str]:
        found = {}
        for name in [self.home.path.name] if self.is_one_file else self._names():
            with suppress(Error):
                found[name] = _version(self._path(name))
        return {name: version for name, version in found.items() if version}

    def read(self, name: str) -> tuple[bytes, str]:
        """Its content, which for text is UTF-8 with plain newlines, and its version."""
        path = self._path(name)
        try:
            version, data = _version(path), read_bytes(path)
            return (
                (decode(data, name)[0].text.encode(), digest(data))
                if is_text(name)
                else (data, version)
            )
        except StoryError as error:
            (found,) = error.diagnostics
            raise Error(f"{found.message} {found.hint}".strip()) from None

    def write(self, name: str, content: bytes, replacing: str) -> str:
        """Gives the new version. A new file replaces the version ""."""
        path = self._current(name, replacing)
        try:
            if replacing:
                rewrite_file(path, _as_saved(path, content) if is_text(name) else content)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                replace_file(path, content)
        except OSError as error:
            raise Error(f"{name} cannot be saved: {str(error.strerror).lower()}.") from None
        return _version(path)

    def remove(self, name: str, version: str) -> None:
        try:
            self._current(name, version).unlink()
        except OSError as error:
            raise Error(f"{name} cannot be deleted: {str(error.strerror).lower()}.") from None

    def _names(self) -> list[str]:
        names = []
        for folder, inner, files in os.walk(self._top):
            inner[:] = [name for name in inner if not name.startswith(".")]
            names += [Path(folder, file).relative_to(self._top).as_posix() for file in files]
        return names

    def _current(self, name: str, version: str) -> Path:
        if self.is_one_file and name != self.home.path.name:
            raise Outside(f"This story is the one file {self.home.path.name}, so it has no others.")
        if _version(path := self._path(name)) != version:
            raise Changed(f"{name} has been changed elsewhere.")
        return path

    def _path(self, name: str) -> Path:
        is_other_text = self.is_one_file and is_text(name) and name != self.home.path.name
        if not is_story_part(name) or is_other_text:
            raise Outside(f"“{name}” cannot be the name of a file in this story.")
        if not real(path := self._top / name).is_relative_to(self._top):
            raise Outside(f"{name} is a link to somewhere outside the story.")
        return path


def _version(path: Path) -> str:
    """It is "" if there is no such file. Text goes by its content, as times are coarse."""
    if not os.path.isfile(path):
        return ""
    return digest(read_bytes(path) if is_text(path.name) else str(stamp(path)).encode())


def _as_saved(path: Path, content: bytes) -> bytes:
    """In the file's own encoding and line ends. If that lacks a letter, it becomes UTF-8."""
    old, text = read_bytes(path), content.decode()
    source, _ = decode(old, path.name)
    with suppress(UnicodeEncodeError):
        data = encode_like(text, old, source)
        # Some pairs of letters in an old encoding would be read back as one letter of UTF-8.
        if source.encoding.startswith("utf") or decode(data, path.name)[0].text == text:
            return data
    source.encoding = "utf-8"
    return encode_like(text, old, source)
