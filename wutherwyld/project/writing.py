"""Writes a file wholly or not at all. Whatever fails raises OSError."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFTS = ".saving-*.tmp"  # only a crash leaves one behind


def replace_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Write beside the target, flush, then rename: a crash leaves the old file or the new.

    A link is followed, and the file keeps its mode and, where it can, its owner.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError(0, "it is not an ordinary file")
    with _draft(target, data) as draft:
        os.replace(draft, target)
    _flush_folder(target.parent)


def rewrite_file(path: Path, data: bytes) -> None:
    """The same for a file that an author keeps, which may be read-only or have hard links."""
    if not os.access(path, os.W_OK):
        raise PermissionError(0, "it is read-only")
    if path.stat().st_nlink == 1:
        replace_file(path, data)
        return
    # A rename would part the links. A crash leaves the draft to go by.
    with _draft(path.resolve(), data), path.open("r+b", buffering=0) as file:
        old = file.readall()
        try:
            file.seek(0)
            if file.write(data) != len(data):
                raise OSError(0, "there is no room for it")
            file.truncate()
            os.fsync(file.fileno())
        except BaseException:
            file.seek(0)
            file.write(old)
            file.truncate()
            raise


@contextmanager
def _draft(target: Path, data: bytes) -> Iterator[Path]:
    draft = target.with_name(DRAFTS.replace("*", os.urandom(8).hex()))
    try:
        with open(draft, "xb") as file:
            with suppress(OSError, AttributeError):  # it may be new; only root may give it away
                shutil.copymode(target, draft)
                os.chown(draft, target.stat().st_uid, target.stat().st_gid)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _flush_folder(folder: Path) -> None:
    # So that the rename outlives a power cut. Windows cannot open a folder, nor needs to.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
