"""Scans story text: insertions, emphasis and escapes."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from wutherwyld.emphasis import EM_OFF, EM_ON
from wutherwyld.syntax.nodes import Expression
from wutherwyld.syntax.scan import bracket_end

_SPECIAL = re.compile(r"\\.|[{*\ufdd0\ufdd1]")

Piece = str | Expression


def scan_text(
    text: str, stretches: Sequence[tuple[int, int]], insertion: Callable[[int, int], Expression]
) -> list[Piece]:
    """The pieces of some stretches of a file, joined by spaces. Emphasis may cross them."""
    start, stop = stretches[0][0], stretches[-1][1]
    if not _SPECIAL.search(text, start, stop):  # as most text is
        plain = " ".join([text[start:stop] for start, stop in stretches])
        return [plain] if plain else []
    pieces: list[Piece] = []
    open_star: int | None = None
    for start, stop in stretches:
        if pieces:
            pieces.append(" ")
        at = start
        while match := _SPECIAL.search(text, at, stop):
            here, special = match.start(), match[0]
            pieces.append(text[at:here])
            at = match.end()
            if special == "{":
                at = bracket_end(text, here, stop)
                pieces.append(insertion(here + 1, at - 1))
            elif special == "*":
                if open_star is not None and here > start and _hugs(text[here - 1]):
                    pieces[open_star], special, open_star = EM_ON, EM_OFF, None
                elif at < stop and _hugs(text[at]):
                    open_star = len(pieces)
                pieces.append(special)
            elif special in (EM_ON, EM_OFF):
                pieces.append("\ufffd")
            elif unicodedata.category(special[1])[0] in "PS":
                pieces.append(special[1])
            else:
                pieces.append("\\")
                at -= 1
        pieces.append(text[at:stop])
    return _merged(pieces)


def _hugs(character: str) -> bool:
    return not character.isspace() and character != "*"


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
