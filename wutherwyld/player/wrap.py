"""Breaks text into rows by the columns that it takes, keeping its emphasis marks."""

import re
from collections.abc import Iterator

import wcwidth

from wutherwyld.syntax.text import EMPHASIS, PLAIN, unmarked

_PIECE = 1_000


def width_of(text: str) -> int:
    return wcwidth.width(unmarked(text))


def wrapped(text: str, width: int) -> list[str]:
    """Prose, broken between words. Each row closes any emphasis that it opens."""
    text = text.replace("\t", " ").replace("\n", " ")
    if width_of(text) <= width:
        return [text]
    # A mark takes no column, so the rows are found without the marks, which are then put back.
    bare = unmarked(text)
    stressed = [on for run, on in runs(text) for _ in run]
    return [_marked(row, stressed[at : at + len(row)]) for at, row in _rows(bare, width)] or [""]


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


def folded(line: str, width: int) -> list[str]:
    """A line whose spacing matters. If it must break, it breaks first at its wider gaps."""
    line = line.expandtabs(4).rstrip()
    if width_of(line) <= width:
        return [line]
    rows = [""]
    for gap, part in re.findall(r"( *)([^ ]+(?: [^ ]+)*)", line):
        if width_of(rows[-1] + gap + part) <= width:
            rows[-1] += gap + part
        else:
            rows += wrapped(part, width)
    return [row for row in rows if row]


def runs(text: str) -> list[tuple[str, bool]]:
    """Text in stretches, each with whether it is emphasised."""
    found, depth = [], 0
    for piece in re.split(f"([{EMPHASIS}{PLAIN}])", text):
        if piece == EMPHASIS:
            depth += 1
        elif piece == PLAIN:
            depth = max(depth - 1, 0)
        elif piece:
            found.append((piece, depth > 0))
    return found


def _marked(row: str, stressed: list[bool]) -> str:
    each = (f"{EMPHASIS}{c}{PLAIN}" if on else c for c, on in zip(row, stressed, strict=False))
    return "".join(each).replace(PLAIN + EMPHASIS, "")
