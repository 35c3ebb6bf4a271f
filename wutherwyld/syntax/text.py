"""Scans story text: insertions, emphasis and escapes."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from wutherwyld.emphasis import MARKS
from wutherwyld.spacing import gap
from wutherwyld.syntax.nodes import Expression
from wutherwyld.syntax.scan import bracket_end
from wutherwyld.syntax.stars import Stars, pair_stars

_SPECIAL = re.compile(rf"\\.|\*+|[{{{MARKS}]")
_MARK = re.compile(f"[{MARKS}]")
_EDGE_INSERTION = re.compile(r"^\{[^{}]*\}|\{[^{}]*\}$")

Piece = str | Expression


def as_typed(text: str, start: int, stop: int) -> list[Piece]:
    """A stretch of a file in which nothing is special."""
    return [_MARK.sub("\ufffd", text[start:stop])] if start < stop else []


def scan_text(
    text: str, stretches: Sequence[tuple[int, int]], insertion: Callable[[int, int], Expression]
) -> list[Piece]:
    """The pieces of some stretches of a file, joined as prose. Emphasis may cross them."""
    if len(stretches) == 1 and not _SPECIAL.search(text, *stretches[0]):  # as most strings are
        start, stop = stretches[0]
        return [text[start:stop]] if start < stop else []
    pieces: list[Piece] = []
    stars: dict[int, Stars] = {}  # by their places among the pieces
    previous = ""
    for start, stop in stretches:
        if pieces:
            pieces.append(line_gap(previous, text[start:stop]))
        at, previous = start, text[start:stop]
        while match := _SPECIAL.search(text, at, stop):
            here, special = match.start(), match[0]
            pieces.append(text[at:here])
            at = match.end()
            if special == "{":
                at = bracket_end(text, here, stop)
                pieces.append(insertion(here + 1, at - 1))
            elif special[0] == "*":
                before = text[here - 1] if here > start else " "
                stars[len(pieces)] = Stars(here, at, before, text[at] if at < stop else " ")
                pieces.append(special)
            elif special in MARKS:
                pieces.append("\ufffd")
            elif unicodedata.category(special[1])[0] in "PS":
                pieces.append(special[1])
            else:
                pieces.append("\\")
                at -= 1
        pieces.append(text[at:stop])
    if len(stars) > 1:
        pair_stars(list(stars.values()), text)
        for place, run in stars.items():
            pieces[place] = run.shown()
    return _merged(pieces)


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
