"""Reads and writes the player's files. Whatever fails raises SaveError."""

from pathlib import Path

from wutherwyld import SaveError, StoryError
from wutherwyld.project.files import read_bytes
from wutherwyld.text.sentences import tr


def read(path: Path) -> str:
    """A file that only we write, and so is UTF-8."""
    try:
        return read_bytes(path).decode("utf-8-sig")
    except StoryError as error:
        raise SaveError(f"{path}: {error.diagnostics[0].message}") from None
    except UnicodeDecodeError:
        raise SaveError(tr("{path} is damaged: it is not UTF-8 text.", path=path)) from None


def read_edited(path: Path) -> str:
    """A save that a player may have edited, in any encoding. This imports a slow library."""
    from wutherwyld.runtime.saves.disk import read_text

    try:
        return read_text(path)
    except SaveError as error:
        raise SaveError(f"{path}: {error}") from None


def write(path: Path, text: str) -> None:
    """Wholly or not at all."""
    from wutherwyld.runtime.saves.disk import write_whole

    write_whole(path, text)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(tr("{path} cannot be made: {why}.", path=path, why=_why(error))) from None


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        message = tr("{path} cannot be deleted: {why}.", path=path, why=_why(error))
        raise SaveError(message) from None


def modified(path: Path) -> float | None:
    try:
        return path.stat().st_mtime
    except OSError:
        return None


def _why(error: OSError) -> str:
    return str(error.strerror).lower()
