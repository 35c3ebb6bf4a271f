"""Scans story text: insertions, emphasis and escapes."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from wutherwyld.syntax.nodes import Expression
from wutherwyld.syntax.scan import bracket_end
from wutherwyld.syntax.stars import Stars, pair_stars
from wutherwyld.text.emphasis import MARKS
from wutherwyld.text.spacing import gap

_SPECIAL = re.compile(r"\\.|\*+|\{")
# Soft line breaks and page breaks, as word processors and other systems write them.
_BREAKS = "\x0b\x0c\x1c\x1d\x85\u2028\u2029"
_SPACED_BREAK = re.compile(f"(?<! ) *[{_BREAKS}][ {_BREAKS}]*")
# An escape stays, for lint to point out with the colour code that it starts.
_CONTROLS = [*range(0x09), *range(0x0E, 0x1B), 0x1F, *range(0x7F, 0xA0), 0xFEFF]
_VISIBLE = {
    **dict.fromkeys(_CONTROLS, ""),
    **dict.fromkeys(map(ord, _BREAKS), " "),
    0x1E: "\u2011",  # Word's hyphen that never breaks
    **dict.fromkeys(map(ord, MARKS), "\ufffd"),
}
_EDGE_INSERTION = re.compile(r"^\{[^{}]*\}|\{[^{}]*\}$")

Piece = str | Expression


def as_typed(text: str, start: int, stop: int) -> list[Piece]:
    """A stretch of a file in which nothing is special."""
    return [text[start:stop].translate(_VISIBLE)] if start < stop else []


def scan_text(
    text: str, stretches: Sequence[tuple[int, int]], insertion: Callable[[int, int], Expression]
) -> list[Piece]:
    """The pieces of some stretches of a file, joined as prose. Emphasis may cross them."""
    if len(stretches) == 1 and not _SPECIAL.search(text, *stretches[0]):  # as most strings are
        start, stop = stretches[0]
        return [shown] if (shown := _visible(text[start:stop])) else []
    pieces: list[Piece] = []
    stars: dict[int, Stars] = {}  # by their places among the pieces
    previous = ""
    for start, stop in stretches:
        if pieces:
            pieces.append(line_gap(previous, text[start:stop]))
        at, previous = start, text[start:stop]
        while match := _SPECIAL.search(text, at, stop):
            here, special = match.start(), match[0]
            pieces.append(_visible(text[at:here]))
            at = match.end()
            if special == "{":
                at = bracket_end(text, here, stop)
                pieces.append(insertion(here + 1, at - 1))
            elif special[0] == "*":
                before = text[here - 1] if here > start else " "
                stars[len(pieces)] = Stars(here, at, before, text[at] if at < stop else " ")
                pieces.append(special)
            elif unicodedata.category(special[1])[0] in "PS":
                pieces.append(special[1])
            else:
                pieces.append("\\")
                at -= 1
        pieces.append(_visible(text[at:stop]))
    if len(stars) > 1:
        pair_stars(list(stars.values()), text)
        for place, run in stars.items():
            pieces[place] = run.shown()
    return _merged(pieces)


def _visible(words: str) -> str:
    return words if words.isprintable() else _SPACED_BREAK.sub(" ", words).translate(_VISIBLE)


def line_gap(above: str, below: str) -> str:
    """What joins two lines of a paragraph, as they are written."""
    if above.isascii() and below.isascii():
        return " "
    # What an insertion will give is not known, so the words beside it decide.
    return gap(_EDGE_INSERTION.sub("", above), _EDGE_INSERTION.sub("", below))


def _merged(pieces: list[Piece]) -> list[Piece]:
    merged: list[Piece] = []
    run: list[str] = []
    for piece in pieces:
        if isinstance(piece, str):
            run.append(piece)
        else:
            merged += ("".join(run), piece)
            run.clear()
    merged.append("".join(run))
    return [piece for piece in merged if piece != ""]
