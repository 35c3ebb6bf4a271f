"""Which files the editor takes to be part of a story."""

from pathlib import PurePosixPath

from wutherwyld.project.media import MEDIA_TYPES

TEXT_SUFFIXES = (".wyld", ".css", ".po", ".txt", ".md")
_FORBIDDEN = set('\\:*?"<>|')  # on Windows, where a story may be taken


def is_text(name: str) -> bool:
    return name.lower().endswith(TEXT_SUFFIXES)


def is_story_part(name: str) -> bool:
    """Whether a name leads down from a story's folder, to a file of a sort that a story has."""
    is_plain = name.isprintable() and not _FORBIDDEN & set(name)
    is_shown = all(part and not part.startswith((".", "~$")) for part in name.split("/"))
    is_known = is_text(name) or PurePosixPath(name).suffix.lower() in MEDIA_TYPES
    return is_plain and is_shown and is_known
