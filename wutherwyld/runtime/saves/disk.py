"""Writes and reads a save's file. Whatever fails raises SaveError."""

import os
from pathlib import Path

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.project import files
from wutherwyld.project.writing import replace_file
from wutherwyld.runtime.errors import SaveError


def write_whole(path: str | os.PathLike[str], text: str) -> None:
    try:
        if len(data := text.encode("utf-8", "replace")) > limits.FILE_BYTES:
            raise OSError(0, "it would be over 32 megabytes, and too large to open again")
        replace_file(path, data)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise SaveError(f"{os.fspath(path)} could not be written: {cause.lower()}.") from None


def read_text(path: str | os.PathLike[str]) -> str:
    """A file's text, however an editor has saved it since."""
    try:
        return files.read(Path(path))[0].text
    except StoryError as error:
        raise SaveError(error.diagnostics[0].message) from None
    except ValueError:
        raise SaveError("This is not the name of a file.") from None
