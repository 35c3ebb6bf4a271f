"""Breaks text into rows by the columns that it takes, keeping its emphasis."""

import re
from collections.abc import Iterator
from functools import partial

import wcwidth

from wutherwyld.diagnostics.printable import width_of
from wutherwyld.session.text import Text, plain, sliced, text_of

_PIECE = 1_000
_MOST_STRIPS = 8
_TAB = 4


def wrapped(spans: Text, width: int) -> list[Text]:
    """Prose, broken between words."""
    spans = tuple(span._replace(text=re.sub("[\t\n]", " ", span.text)) for span in spans)
    text = text_of(spans)
    if width_of(text) <= width:
        return [spans]
    # Unicode allows a break after any slash, which would part a command such as /undo.
    text = re.sub(r"(?<!\S)/", "x", text)
    return [sliced(spans, at, at + len(row)) for at, row in _rows(text, width)] or [()]


def _rows(text: str, width: int) -> Iterator[tuple[int, str]]:
    """Each row and where it starts. A piece at a time, as wcwidth is quadratic in a long word."""
    at = 0
    while at < len(text):
        end = at + max(_PIECE, 4 * width)
        rows = wcwidth.wrap(text[at:end], max(width, 2), break_on_hyphens=False)
        whole = rows[:-1] if end < len(text) and len(rows) > 1 else rows
        for row in whole:
            at = max(text.find(row, at, end), at)
            yield at, row
            at += len(row)
        at = end if whole is rows else max(text.find(rows[-1], at, end), at)


def wrapped_line(spans: Text, width: int, hang: str = "") -> list[Text]:
    """A line whose spacing matters. If it must break, it breaks first at its wider gaps."""
    spans = _without_tabs(tuple(s._replace(text=s.text.replace("\n", " ")) for s in spans))
    line = text_of(spans).rstrip()
    if width_of(line) <= width:
        return [sliced(spans, 0, len(line))]
    rows: list[Text] = [()]
    for part in re.finditer(r" *([^ ]+(?: [^ ]+)*)", line):
        if width_of(text_of(rows[-1]) + part[0]) <= width:
            rows[-1] += sliced(spans, *part.span())
        else:
            broken = wrapped(sliced(spans, *part.span(1)), width - len(hang))
            rows += [plain(hang) + row for row in broken]
    return rows if rows[0] else [rows[1][len(plain(hang)) :], *rows[2:]]


def _without_tabs(spans: Text) -> Text:
    found, column = [], 0
    for span in spans:
        lead = column % _TAB
        found.append(span._replace(text=(" " * lead + span.text).expandtabs(_TAB)[lead:]))
        column += len(found[-1].text)
    return tuple(found)


def strips(lines: list[str], width: int) -> list[str] | None:
    """A drawing that is too wide, cut into upright strips so that its rows still line up.

    None if the lines fit, or are mostly words, which read better wrapped.
    """
    lines = [line.expandtabs(_TAB).rstrip() for line in lines]
    whole = "".join(lines)
    if len(lines) < 3 or not width < max(map(len, lines)) <= _MOST_STRIPS * width:
        return None
    if sum(map(str.isalpha, whole)) * 3 > len(whole) or any(width_of(c) != 1 for c in set(whole)):
        return None
    rows: list[str] = []
    while max(map(len, lines)) > width:
        cut = min(range(width, width * 2 // 3, -1), key=partial(_words_cut, lines))
        rows += [*(line[:cut].rstrip() for line in lines), ""]
        lines = [line[cut:] for line in lines]
    return rows + lines


def _words_cut(lines: list[str], at: int) -> int:
    """How many lines would be cut in the middle of a word."""
    return sum(len(line) > at and " " not in line[at - 1 : at + 1] for line in lines)
