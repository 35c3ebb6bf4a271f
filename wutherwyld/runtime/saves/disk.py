"""Puts a file on disk wholly or not at all, and reads one back."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from wutherwyld import limits
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.project import files
from wutherwyld.runtime.errors import SaveError


def write_whole(path: str | os.PathLike[str], text: str) -> None:
    """Write beside the target, flush, then rename: a crash leaves the old file or the new."""
    draft = None
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise OSError(0, "it is not an ordinary file")
        if len(data := text.encode("utf-8", "replace")) > limits.FILE_BYTES:
            raise OSError(0, "it would be over 32 megabytes, and too large to open again")
        draft = target.with_name(f".saving-{os.urandom(8).hex()}.tmp")
        with open(draft, "xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
        draft = None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise SaveError(f"{os.fspath(path)} could not be written: {cause.lower()}.") from None
    finally:
        if draft:
            with suppress(OSError):
                os.unlink(draft)
    _flush_folder(target.parent)


def _flush_folder(folder: Path) -> None:
    # So that the rename outlives a power cut. Windows cannot open a folder, nor needs to.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def read_text(path: str | os.PathLike[str]) -> str:
    """A file's text, however an editor has saved it since."""
    try:
        return files.read(Path(path))[0].text
    except StoryError as error:
        raise SaveError(error.diagnostics[0].message) from None
    except ValueError:
        raise SaveError("This is not the name of a file.") from None
