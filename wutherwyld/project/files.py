"""Finds the files of a story and reads them."""

import os
import stat
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wutherwyld.diagnostics import limits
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

    def is_for_tests(self, file: Path) -> bool:
        """Whether one of its files is in its `tests` folder, and so no part of the game."""
        below = file.parts[len(self.path.parts) :]
        return len(below) > 1 and below[0].lower() == "tests"


def is_story_file(path: Path) -> bool:
    return path.suffix.lower() == ".wyld"


def shown(path: Path) -> str:
    """A path as messages give it: relative, if it is below the working folder."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def real(path: str | Path) -> Path:
    """The one name for a file, whatever links lead to it."""
    return Path(os.path.realpath(path))


def stamp(path: Path) -> object:
    """What changes when a file does. None if it cannot be looked at."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def names_in(folder: Path) -> list[str]:
    """A folder that is missing or cannot be listed has none."""
    try:
        return os.listdir(folder)
    except (OSError, ValueError):
        return []


def on_disk(path: Path) -> Path:
    """A path spelt as the disk has it, since some systems ignore case and the form of accents."""
    if os.path.lexists(path):
        return path
    found = Path()
    for part in path.parts:
        if not os.path.lexists(found / part):
            names = {composed(name): name for name in sorted(names_in(found))}
            folded = {name.lower(): as_stored for name, as_stored in names.items()}
            part = names.get(composed(part)) or folded.get(composed(part).lower(), part)
        found /= part
    return found


def file_order(path: Path) -> str:
    """The key that puts a story's files in the same order on every system."""
    return composed(path.as_posix())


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
    homes = sorted({Home(each.resolve() if os.path.exists(each) else each) for each in _walk(path)})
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
    return None if folder else Home(real(path))


def story_files(home: Home) -> list[Path]:
    """A story's files, in the order that its declarations count."""
    if not os.path.isdir(home.path):
        return [home.path]
    paths: dict[str, Path] = {}
    for path in sorted(_walk(home.path), key=file_order):
        if not os.path.isdir(path):  # a folder with a main.wyld of its own is another story
            paths.setdefault(os.path.realpath(path), path)  # links may lead to a file twice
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


def _walk(top: Path) -> Iterator[Path]:
    """The .wyld files below a folder. A story's folder is given in place of its files."""

    def refuse(error: OSError) -> None:
        raise _unreadable(Path(error.filename), error)

    entered: set[str] = set()
    for folder, inner, files in os.walk(top, onerror=refuse, followlinks=True):
        actual, is_story = os.path.realpath(folder), any(map(_is_main, files))
        if actual in entered:  # through a link
            inner.clear()
        elif is_story and entered:
            inner.clear()
            yield Path(folder)
        else:
            entered.add(actual)
            inner[:] = sorted((name for name in inner if _is_shown(name)), key="{}/".format)
            paths = (Path(folder, name) for name in files if _is_shown(name))
            yield from filter(is_story_file, paths)


def _is_shown(name: str) -> bool:
    """The rest are editors' lock files, macOS's ._ files, .git and .venv."""
    return not name.startswith((".", "~$"))


def _is_main(name: str) -> bool:
    return name.lower() == "main.wyld"


def _has_main(folder: Path) -> bool:
    return any(map(_is_main, names_in(folder)))


def _existing(path: Path) -> Path:
    path = on_disk(path)
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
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
    return _refusal(Code.UNREADABLE, path, f"This cannot be read: {str(error.strerror).lower()}.")


def _refusal(code: Code, path: Path, message: str, hint: str = "") -> StoryError:
    return StoryError([Diagnostic(code, whole_file(shown(path)), message, hint)])
