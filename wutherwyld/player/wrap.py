"""Breaks text into rows by the columns that it takes, keeping its emphasis marks."""

import re
from collections.abc import Iterator
from functools import partial

import wcwidth

from wutherwyld.emphasis import EM_OFF, EM_ON, unmarked

_PIECE = 1_000
_MOST_STRIPS = 8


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


def folded(line: str, width: int, hang: str = "") -> list[str]:
    """A line whose spacing matters. If it must break, it breaks first at its wider gaps."""
    line = line.expandtabs(4).rstrip()
    if width_of(line) <= width:
        return [line]
    rows = [""]
    for gap, part in re.findall(r"( *)([^ ]+(?: [^ ]+)*)", line):
        if width_of(rows[-1] + gap + part) <= width:
            rows[-1] += gap + part
        else:
            rows += [hang + row for row in wrapped(part, width - len(hang))]
    return rows if rows[0] else [rows[1].removeprefix(hang), *rows[2:]]


def strips(lines: list[str], width: int) -> list[str] | None:
    """A drawing that is too wide, cut into upright strips so that its rows still line up.

    None if the lines fit, or are mostly words, which read better folded.
    """
    lines = [unmarked(line).expandtabs(4).rstrip() for line in lines]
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
    return sum(len(line) > at and " " not in line[at - 1 : at + 1] for line in lines)


def runs(text: str) -> list[tuple[str, bool]]:
    """Text in stretches, each with whether it is emphasised."""
    found, depth = [], 0
    for piece in re.split(f"([{EM_ON}{EM_OFF}])", text):
        if piece == EM_ON:
            depth += 1
        elif piece == EM_OFF:
            depth = max(depth - 1, 0)
        elif piece:
            found.append((piece, depth > 0))
    return found


def _marked(row: str, stressed: list[bool]) -> str:
    each = (f"{EM_ON}{c}{EM_OFF}" if on else c for c, on in zip(row, stressed, strict=False))
    return "".join(each).replace(EM_OFF + EM_ON, "")
