"""What reading a story asked of the disk, by which a cached build is known to be good."""

import hashlib
from typing import Literal

# Each question that reading a story puts to the disk, and then the answer that it got.
Input = (
    tuple[Literal["files"], str, list[str]]  # of a story, without its tests folder
    | tuple[Literal["content"], str, str]
    | tuple[Literal["use"], str, bool, str, str]
    | tuple[Literal["media"], str, str, str, str, str]
    | tuple[Literal["first bytes"], str, str]
    | tuple[Literal["translation"], str, str, str]  # a story, a language, and a path or ""
)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
