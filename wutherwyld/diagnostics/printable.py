"""Makes any text safe to put on a terminal, and measures it there."""

import re

# Controls but for newline and tab, the marks that reorder text, and lone surrogates.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")


def readable(text: str) -> str:
    """A story's text, made printable. The marks that reorder text are left out, not replaced."""
    return printable(_DIRECTION.sub("", text))


def printable(text: str) -> str:
    """Text with each character that a terminal would obey replaced, one for one."""
    return _UNSAFE.sub("\ufffd", text)


def width_of(text: str) -> int:
    """How many columns a terminal gives it."""
    if text.isascii():
        return len(text)
    from wcwidth import width  # slow to import, and most lines are ASCII

    return width(text)


def cut_to(text: str, room: int) -> str:
    for place, character in enumerate(text):
        if (room := room - width_of(character)) < 0:
            return text[:place]
    return text
