"""Finds the files of a story and reads them, however they were saved."""

import errno
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wutherwyld import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import Source, whole_file
from wutherwyld.diagnostics.spelling import did_you_mean
from wutherwyld.project.bundled import STORIES, bundled_stories
from wutherwyld.project.encodings import decode

_WHAT_A_STORY_IS = "A story is a .wyld file, or a folder that holds main.wyld."


class Home(NamedTuple):
    """Where a story lives: its folder or its lone file, as a real path."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.stem if is_story_file(self.path) else self.path.name

    @property
    def bundled(self) -> bool:
        return self.path.parent == STORIES


def is_story_file(path: Path) -> bool:
    return path.suffix.lower() == ".wyld"


def shown(path: Path) -> str:
    """A path as messages give it: relative, if it is below the working folder."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def locate(name: str | os.PathLike[str]) -> Home:
    """The story that a bundled name or a path names.

    A user's own story wins over a bundled one, so a later release cannot take its name.
    """
    written, bundled = os.fspath(name), bundled_stories()
    if written in bundled and not _has_main(Path(written)):
        return Home(bundled[written])
    path = _existing(Path(written))
    if home := home_of(path):
        return home
    raise _refusal(Code.NO_STORY, path, "This folder is not a story.", _WHAT_A_STORY_IS)


def locate_all(name: str) -> list[Home]:
    """Like `locate`, but any other folder stands for all the stories in it."""
    if name in bundled_stories() or home_of(path := _existing(Path(name))):
        return [locate(name)]
    found = _walk(path, ())
    homes = sorted({Home(Path(e.real) if os.path.exists(e.real) else e.path) for e in found})
    if not homes:
        raise _refusal(
            Code.NO_STORY, path, "There are no .wyld files in this folder.", _WHAT_A_STORY_IS
        )
    return homes


def home_of(path: Path) -> Home | None:
    """The story that an absolute path belongs to, whether or not the file is saved yet."""
    folder = os.path.isdir(path)
    if folder or is_story_file(path):
        for above in (path, *path.parents):
            if _has_main(above):
                return Home(above.resolve())
    return None if folder else Home(Path(os.path.realpath(path)))


def story_files(home: Home) -> list[Path]:
    """A story's files, in the order that its declarations count."""
    if not os.path.isdir(home.path):
        return [home.path]
    # A folder with a main.wyld of its own is another story.
    found = [entry for entry in _walk(home.path, ()) if not entry.is_story_folder]
    # A file that links lead to twice counts once, under its first path.
    paths: dict[str, Path] = {}
    for entry in sorted(found, key=lambda entry: entry.path.as_posix()):
        paths.setdefault(entry.real, entry.path)
    return list(paths.values())


def read(path: Path) -> tuple[Source, list[Diagnostic]]:
    """A file's text, and any warning about how it was saved. Raises StoryError."""
    return decode(read_bytes(path), shown(path))


def read_bytes(path: Path) -> bytes:
    try:
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise _refusal(Code.UNREADABLE, path, "This is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise _unreadable(path, error) from None
    if len(data) > limits.FILE_BYTES:
        raise _refusal(Code.TOO_LARGE, path, "This file is over 32 MB.", "Split it into several.")
    return data


class _Entry(NamedTuple):
    path: Path
    real: str
    is_story_folder: bool


def _walk(folder: Path, above: tuple[str, ...]) -> Iterator[_Entry]:
    """The .wyld files below a folder; a story folder is yielded in place of its files."""
    real = os.path.realpath(folder)
    if len(above) > limits.NESTING:
        message = f"Folders are nested more than {limits.NESTING} levels deep."
        raise _refusal(Code.TOO_DEEP, folder, message, "Name the story's own folder.")
    if real in above:
        raise _refusal(Code.UNREADABLE, folder, "This link leads round in a loop.", "Remove it.")
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise _unreadable(folder, error) from None
    for entry in entries:
        if entry.name.startswith("."):  # editors' lock files, macOS's ._ files, .git, .venv
            continue
        path, is_link = folder / entry.name, entry.is_symlink()
        target = os.path.realpath(path) if is_link else os.path.join(real, entry.name)
        if not (os.path.isdir(path) if is_link else entry.is_dir()):
            if is_story_file(path):
                yield _Entry(path, target, False)
        elif _has_main(path) and target not in (*above, real):
            yield _Entry(path, target, True)
        else:
            yield from _walk(path, (*above, real))


def _has_main(folder: Path) -> bool:
    try:
        return any(name.lower() == "main.wyld" for name in os.listdir(folder))
    except (OSError, ValueError):
        return False


def _existing(path: Path) -> Path:
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        if isinstance(error, OSError) and os.path.islink(path):
            raise _unreadable(path, error) from None
        hint = did_you_mean(str(path), bundled_stories())
        if os.path.exists(f"{path}.wyld"):
            hint = f"Did you mean `{path}.wyld`?"
        elif os.path.exists(f"{path}.txt"):
            hint = f"It was saved as {path.name}.txt. Rename it, without the .txt."
        raise _refusal(Code.NO_STORY, path, "There is no such story or file.", hint) from None
    except OSError as error:
        raise _unreadable(path, error) from None
    # Links in the folders are followed, but a linked file stays in the story that holds it.
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _unreadable(path: Path, error: OSError) -> StoryError:
    if error.errno == errno.ENOENT and os.path.islink(path):
        message = "This is a link to something that is not there."
        return _refusal(Code.UNREADABLE, path, message, "Mend it or remove it.")
    if error.errno == errno.ELOOP:
        return _refusal(Code.UNREADABLE, path, "This link leads round in a loop.", "Remove it.")
    return _refusal(Code.UNREADABLE, path, f"This cannot be read: {str(error.strerror).lower()}.")


def _refusal(code: Code, path: Path, message: str, hint: str = "") -> StoryError:
    return StoryError([Diagnostic(code, whole_file(shown(path)), message, hint)])
