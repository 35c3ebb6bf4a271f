"""Reflows a paragraph, so that the parser joins the new lines into the same text as the old."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, chain, pairwise
from unicodedata import category

from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax import nodes
from wutherwyld.syntax.scan import bracket_end
from wutherwyld.syntax.text import line_gap, scan_text
from wutherwyld.text.spacing import is_unspaced

WIDTH = 90

_ESCAPE_OR_INSERTION = re.compile(r"\\[\\{]|\{")
_OPENING = ("Ps", "Pi")
_MASK = "_"
# All but Latin, Greek, Cyrillic and their punctuation, in which each character takes one column.
_MAYBE_NOT_NARROW = re.compile("[^\0-\u02ff\u0370-\u0482\u2010-\u2027]")

# Whether a line may end before a character. It is given the text, the masked text and the place.
_BreakTest = Callable[[str, str, int], bool]


def reflowed(lines: list[str], indent: str, marker: str) -> list[str]:
    """A paragraph's lines, from their words. Only the first has `marker`; the rest have `>`."""
    room = WIDTH - len(indent) - len("> ")
    rooms = room - (marker == ">>"), room
    joined = " ".join(lines)
    if _is_narrow(joined):
        filled = _filled(joined, range(len(joined) + 1), rooms, _break_at_space)
    elif not any(map(is_unspaced, set(joined))):
        filled = _filled(joined, columns_of(joined), rooms, _break_at_space)
    else:
        joined = lines[0] + "".join(line_gap(*pair) + pair[1] for pair in pairwise(lines))
        filled = _filled(joined, columns_of(joined), rooms, _break_in_unspaced)
        # Joining with no space can change what a star or a backslash beside the joint means.
        if filled != lines and _pieces(filled) != _pieces(lines):
            filled = lines
    return [f"{indent}{'>' if place else marker} {words}" for place, words in enumerate(filled)]


def _filled(
    text: str, columns: Sequence[int], rooms: tuple[int, int], may_break: _BreakTest
) -> list[str]:
    """As much as fits in the room of the first line, then of each other. A long word sticks out."""
    masked = _without_insertions(text) if "{" in text else text
    lines, start, (left, room) = [], 0, rooms
    while columns[-1] - columns[start] > left:
        fits = bisect_right(columns, columns[start] + left) - 1
        for end in chain(range(fits, start, -1), range(max(fits, start) + 1, len(text))):
            if may_break(text, masked, end):
                break
        else:
            break
        lines.append(text[start:end])
        start, left = end + (text[end] == " "), room
    return [*lines, text[start:]]


def columns_of(text: str) -> Sequence[int]:
    """How wide the text is before each of its characters, and in all."""
    if _is_narrow(text):
        return range(len(text) + 1)
    from wcwidth import wcwidth  # slow to import, and most stories can do without it

    widths = {character: abs(wcwidth(character)) for character in set(text)}
    return list(accumulate(map(widths.__getitem__, text), initial=0))


def _break_at_space(text: str, masked: str, at: int) -> bool:
    """Two spaces in a row would come back as one, so a line never breaks there."""
    return masked[at] == " " and not (text[at - 1].isspace() or text[at + 1].isspace())


def _break_in_unspaced(text: str, masked: str, at: int) -> bool:
    """A space between Chinese words would be lost at a break, and elsewhere none is needed."""
    if _break_at_space(text, masked, at):
        return line_gap(text[max(at - WIDTH, 0) : at], text[at + 1 : at + WIDTH]) == " "
    before, after = masked[at - 1], masked[at]
    if before.isspace() or not (is_unspaced(before) and is_unspaced(after)):
        return False
    # No line ends with an opening bracket, or starts with closing punctuation or a mark.
    return category(before) not in _OPENING and category(after) in (*_OPENING, "Lo")


def _is_narrow(text: str) -> bool:
    return text.isascii() or not _MAYBE_NOT_NARROW.search(text)


def _without_insertions(text: str) -> str:
    """The same length of text, with each `{...}` masked, since one must stay on one line."""
    parts, copied, at = [], 0, 0
    while match := _ESCAPE_OR_INSERTION.search(text, at):
        at = match.end()
        if match[0] == "{":
            at = bracket_end(text, match.start(), len(text))
            parts += [text[copied : match.start()], _MASK * (at - match.start())]
            copied = at
    return "".join(parts) + text[copied:]


def _pieces(lines: list[str]) -> list[object]:
    """What the parser makes of a paragraph."""
    source = Source("", "\n".join(lines))
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    stretches = [(start, following - 1) for start, following in pairwise(starts)]
    pieces = scan_text(
        source.text, stretches, lambda *ends: nodes.Garbled(SourceRange(source, *ends))
    )
    return [piece if isinstance(piece, str) else [piece.span.text] for piece in pieces]
