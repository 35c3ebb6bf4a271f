"""Keeps each story's last build on disk.

An entry is used only if this package, and all that the build read, have the same content as they
had. Times decide nothing but which entries go. An entry that is missing, damaged or cannot be
written is simply not there.

It is a line for its checksum, a line of JSON for the build, and one for each routine's body.
"""

import hashlib
import json
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

from wutherwyld.compiled.lazy import LazyBodies
from wutherwyld.loading.builds import Build, is_current
from wutherwyld.project.bundled import GRAMMAR
from wutherwyld.project.files import Home
from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.project.inputs import digest

_MOST_ENTRIES = 32
_PACKAGE = Path(__file__).parent.parent


def folder() -> Path:
    if home := os.environ.get("WUTHERWYLD_HOME"):
        return Path(home).expanduser() / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("wutherwyld", appauthor=False)


@gc_paused()
def fetch(home: Home, language: str = "") -> Build | None:
    with suppress(OSError, RuntimeError):  # the second is for a user with no home folder
        entry = _entry(home, language)
        checksum, _, data = entry.read_bytes().partition(b"\n")
        if checksum == _checksum(entry, data):
            declarations, *bodies = data.split(b"\n")
            build: Build = json.loads(declarations)
            build["story"]["bodies"] = LazyBodies(json.loads, bodies)
            if is_current(build):
                with suppress(OSError):
                    entry.touch()
                return build
    return None


def store(home: Home, build: Build, language: str = "") -> None:
    # No lock or rename is needed: a write that is cut short or raced fails its checksum.
    with suppress(OSError, RuntimeError):
        story, encode = build["story"], json.JSONEncoder(separators=(",", ":")).encode
        lines = [{**build, "story": {**story, "bodies": []}}, *story["bodies"]]
        entry, data = _entry(home, language), "\n".join(map(encode, lines)).encode()
        entry.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        entry.write_bytes(_checksum(entry, data) + b"\n" + data)
        entries = sorted(entry.parent.glob("*.story"), key=os.path.getmtime, reverse=True)
        for old in entries[_MOST_ENTRIES:]:
            old.unlink()


def _entry(home: Home, language: str) -> Path:
    key = _package_digest() + os.fsencode(f"{language}\0{home.path}")
    return folder() / f"{digest(key)[:32]}.story"


def _checksum(entry: Path, data: bytes) -> bytes:
    """It covers the entry's name too, so that no entry passes for another."""
    return b"%08x" % crc32(data, crc32(entry.name.encode()))


@cache
def _package_digest() -> bytes:
    # Python's version decides which characters are letters, and so how a story is read.
    content = hashlib.sha256(sys.version.encode())
    for path in sorted([*_PACKAGE.rglob("*.py"), GRAMMAR / "wyld.lark"], key=str):
        content.update(os.fsencode(path.name) + path.read_bytes())
    return content.digest()
