"""Emphasis inside a text value, and the spans that it is shown as.

A value that a story can store, join and compare carries its emphasis as Unicode noncharacters,
which no story file or typed answer can hold. So an inserted value is never scanned again, and a
star in it stays a star. Front ends see only spans.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

EM_ON, EM_OFF = "\ufdd0", "\ufdd1"
STRONG_ON, STRONG_OFF = "\ufdd2", "\ufdd3"
MARKS = EM_ON + EM_OFF + STRONG_ON + STRONG_OFF
_MARK = re.compile(f"([{MARKS}])")


class Span(NamedTuple):
    """A stretch of text in one style."""

    text: str
    emphasis: bool = False
    strong: bool = False


def unmarked(text: str) -> str:
    """Text without its emphasis."""
    if EM_ON in text or STRONG_ON in text:
        for mark in MARKS:
            text = text.replace(mark, "")
    return text


def spans_of(text: str) -> tuple[Span, ...]:
    spans, emphasis, strong = [], 0, 0
    for piece in _MARK.split(text):
        emphasis += (piece == EM_ON) - (piece == EM_OFF)
        strong += (piece == STRONG_ON) - (piece == STRONG_OFF)
        if piece not in MARKS:
            spans.append(Span(piece, emphasis > 0, strong > 0))
    return tuple(spans)


def paragraphs(spans: Iterable[Span]) -> list[tuple[Span, ...]]:
    """A text is several only if it holds a player's answer, in which a newline parts them."""
    found: list[list[Span]] = [[]]
    for span in spans:
        first, *rest = (span._replace(text=text) for text in span.text.split("\n"))
        found[-1].append(first)
        found += ([each] for each in rest)
    return [tuple(each) for each in found]
