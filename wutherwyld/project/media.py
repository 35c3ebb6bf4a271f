"""Finds the file of a picture or a sound, and keeps it inside its story's folder."""

import os
from pathlib import Path
from typing import NamedTuple

from wutherwyld.diagnostics.spelling import did_you_mean
from wutherwyld.project.files import Home, composed, names_in, on_disk

# What browsers can show. It also keeps a story from publishing any other file in its folder.
# Not `mimetypes`, whose answers differ from one machine to another.
MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".gif": "image/gif",
    ".avif": "image/avif",
    ".ogg": "audio/ogg",
    ".mp3": "audio/mpeg",
    ".wav": "audio/wav",
    ".m4a": "audio/mp4",
    ".opus": "audio/ogg",
    ".flac": "audio/flac",
    ".oga": "audio/ogg",
    ".aac": "audio/aac",
    ".otf": "font/otf",
    ".ttf": "font/ttf",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
SUFFIXES = {
    sort: [suffix for suffix, media_type in MEDIA_TYPES.items() if media_type.startswith(family)]
    for sort, family in (("picture", "image/"), ("sound", "audio/"))
}


class MediaFile(NamedTuple):
    path: Path  # absolute, with links followed
    name: str  # its path inside its story's folder, with forward slashes


class Refusal(NamedTuple):
    message: str
    hint: str


def locate_media(sort: str, written: str, beside: Path, home: Home) -> MediaFile | Refusal:
    """The file that `written` leads to from the file `beside`. `sort` is a key of SUFFIXES."""
    written = written.replace("\\", "/")
    folder = home.path if os.path.isdir(home.path) else home.path.parent
    path = Path(os.path.realpath(found := on_disk(asked := beside.parent / written)))
    if "://" in written or os.path.isabs(written) or not path.is_relative_to(folder):
        hint = "Copy it into that folder, and give its path from this file."
        return Refusal(f'"{written}" does not lead from this file into the story\'s folder.', hint)
    if path.suffix.lower() not in SUFFIXES[sort]:
        hint = f"The path comes first, and ends in one of: {' '.join(SUFFIXES[sort])}"
        return Refusal(f'"{written}" is not a {sort}\'s file.', hint)
    if not os.path.isfile(path):
        above = written[: written.rfind("/") + 1]
        hint = did_you_mean(written, (above + name for name in names_in(path.parent)))
        return Refusal(f'There is no file "{written}".', hint or "Give its path from this file.")
    name = path.relative_to(folder).as_posix()
    return MediaFile(path, name if found == asked else composed(name))


def first_bytes(path: Path) -> bytes:
    """Enough of a file to tell what it is. Empty if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(8_192)
    except OSError:
        return b""
