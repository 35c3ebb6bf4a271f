"""Finds the files of a story and reads them, however they were saved."""

import codecs
import errno
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wutherwyld.syntax import limits
from wutherwyld.syntax.bundled import STORIES, bundled_stories
from wutherwyld.syntax.diagnostics import Diagnostic, StoryError
from wutherwyld.syntax.source import Source, Span, whole_file
from wutherwyld.syntax.spelling import did_you_mean

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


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
    hint = "A story is a .wyld file, or a folder that holds main.wyld."
    raise _refusal("no-story", path, "This folder is not a story.", hint)


def locate_all(name: str) -> list[Home]:
    """Like `locate`, but any other folder stands for all the stories in it."""
    if name in bundled_stories() or home_of(path := _existing(Path(name))):
        return [locate(name)]
    homes = sorted({Home(found.resolve()) for found in _walk(path, ())})
    if not homes:
        raise _refusal("no-story", path, "There are no .wyld files in this folder.")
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
    files = (path for path in _walk(home.path, ()) if not os.path.isdir(path))
    return sorted(files, key=Path.as_posix)


def read(path: Path) -> tuple[Source, list[Diagnostic]]:
    """A file's text, and any warning about how it was saved."""
    try:
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise _refusal("unreadable", path, "This is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise _unreadable(path, error) from None
    if len(data) > limits.FILE_BYTES:
        raise _refusal("too-large", path, "This file is over 32 MB.", "Split it into several.")
    return decode(data, path)


def decode(data: bytes, path: Path) -> tuple[Source, list[Diagnostic]]:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    resave = "Save it as UTF-8."
    text: str | None
    try:
        text, doubt = data.decode(encoding), None
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        text, doubt = _as_windows(data, encoding), Source(shown(path), before)
    if "\0" in (data.decode("latin-1") if text is None else text):
        message = "This is not a text file, or it is UTF-16 with no byte order mark."
        raise _refusal("not-text", path, message, resave)
    # Joining files together leaves their marks at the starts of lines.
    source = Source(shown(path), (text or "").lstrip("\ufeff").replace("\n\ufeff", "\n"))
    if doubt is None:
        return source, []
    at = len(doubt.text)
    if text is None:
        message = "The file stops making sense as text here: it is damaged, or mixes encodings."
        raise StoryError([Diagnostic("not-text", Span(doubt, at, at), message, resave)])
    message = "This file is not UTF-8, so it was read as Windows-1252."
    return source, [Diagnostic("encoding", Span(source, at, at + 1), message, resave, "warning")]


def _as_windows(data: bytes, declared: str) -> str | None:
    # With a mark, or with some real UTF-8 in it, Windows-1252 would garble the file.
    if declared != "utf-8" or not data.decode("utf-8", "ignore").isascii():
        return None
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        return None


def _walk(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    """The .wyld files below a folder; a story folder is yielded in place of its files."""
    real = folder.resolve()
    if real in above or len(above) > limits.NESTING:
        raise _refusal("unreadable", folder, "This link leads round in a loop.", "Remove it.")
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise _unreadable(folder, error) from None
    for entry in entries:
        if entry.name.startswith("."):  # editors' lock files, macOS's ._ files, .git, .venv
            continue
        if not os.path.isdir(entry):
            if is_story_file(entry):
                yield _existing(entry)
        elif _has_main(entry) and entry.resolve() not in (*above, real):
            yield entry
        else:
            yield from _walk(entry, (*above, real))


def _has_main(folder: Path) -> bool:
    try:
        return any(name.lower() == "main.wyld" for name in os.listdir(folder))
    except (OSError, ValueError):
        return False


def _existing(path: Path) -> Path:
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        if os.path.islink(path):
            message = "This is a link to something that is not there."
            raise _refusal("unreadable", path, message, "Mend it or remove it.") from None
        beside = [f"{path}.wyld"] if os.path.exists(f"{path}.wyld") else []
        hint = did_you_mean(str(path), beside or bundled_stories())
        raise _refusal("no-story", path, "There is no such story or file.", hint) from None
    except OSError as error:
        raise _unreadable(path, error) from None
    # Links in the folders are followed, but a linked file stays in the story that holds it.
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _unreadable(path: Path, error: OSError) -> StoryError:
    if error.errno == errno.ELOOP:
        return _refusal("unreadable", path, "This link leads round in a loop.", "Remove it.")
    return _refusal("unreadable", path, f"This cannot be read: {str(error.strerror).lower()}.")


def _refusal(code: str, path: Path, message: str, hint: str = "") -> StoryError:
    return StoryError([Diagnostic(code, whole_file(shown(path)), message, hint)])
