"""Breaks text into rows by the columns that it takes, keeping its emphasis marks."""

import re

import wcwidth

from wutherwyld.syntax.text import EMPHASIS, PLAIN, unmarked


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
    rows, at = [], 0
    for row in wcwidth.wrap(bare, max(width, 2), break_on_hyphens=False):
        at = max(bare.find(row, at), at)
        rows.append(_marked(row, stressed[at : at + len(row)]))
        at += len(row)
    return rows or [""]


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
