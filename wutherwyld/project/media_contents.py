"""Tells whether a file holds a picture or a sound that a browser can use."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from wutherwyld.project.media import Refusal, first_bytes

# A browser goes by a file's content for these, whatever its name.
_USABLE = {
    "picture": {"png", "apng", "jpg", "gif", "webp", "avif", "bmp", "ico"},
    "sound": {"mp3", "m4a", "mp4", "m4v", "webm", "ogg", "flac", "wav", "aac"},
}
_SVG = "{http://www.w3.org/2000/svg}svg"


def format_of(path: Path) -> str | None:
    """The usual suffix for what a file holds, with no dot."""
    import filetype  # most stories have no media

    head = first_bytes(path)
    suffix: str | None = filetype.guess_extension(head) if head else None
    return suffix


def damage(sort: str, path: Path) -> Refusal | None:
    head, again = first_bytes(path), f"Export the {sort} again."
    if not head:
        return Refusal(f"{path.name} is empty, or cannot be read.", again)
    if head.startswith(b"version https://git-lfs"):
        return Refusal(f"{path.name} is a Git LFS pointer, not a {sort}.", "Run `git lfs pull`.")
    if path.suffix.lower() == ".svg":
        hint = 'It must be XML that starts <svg xmlns="http://www.w3.org/2000/svg".'
        return None if _is_svg(head) else Refusal(f"{path.name} is not an SVG picture.", hint)
    if (held := format_of(path)) in _USABLE[sort]:
        return None
    if held:
        message = f"{path.name} is really a .{held} file, which is not a {sort} for every browser."
        return Refusal(message, f"Convert it to {'PNG or JPEG' if sort == 'picture' else 'MP3'}.")
    # The library does not know every way that an MP3 can start, so only text is surely no sound.
    is_possible = sort == "sound" and b"\0" in head
    return None if is_possible else Refusal(f"{path.name} does not hold a {sort}.", again)


def _is_svg(head: bytes) -> bool:
    from xml.etree.ElementTree import Element, ParseError, XMLPullParser

    # The last two are for an encoding that the parser lacks.
    with suppress(ParseError, LookupError, ValueError):
        parser: XMLPullParser[Element] = XMLPullParser(["start"])
        parser.feed(head)
        return all(
            getattr(event[-1], "tag", "") == _SVG for event in islice(parser.read_events(), 1)
        )
    return False
