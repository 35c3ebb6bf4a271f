"""A file's text, and places in it."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple


class Source:
    """The text of one file. Every line end is made a plain newline."""

    # How the file was saved, for whatever writes it back.
    encoding = "utf-8"
    has_bom = False

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def line_starts(self) -> Sequence[int]:
        return array("L", chain([0], map(re.Match.end, re.finditer("\n", self.text))))

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        if offset == 0:  # saves indexing a huge file that is refused as a whole
            return 1, 1
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line(self, number: int) -> str:
        start = self.line_starts[number - 1]
        end = self.text.find("\n", start)
        return self.text[start:] if end < 0 else self.text[start:end]


class SourceRange(NamedTuple):
    """A stretch of a source, by offsets."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.position(self.start)[0]

    @property
    def column(self) -> int:
        return self.source.position(self.start)[1]

    def to(self, last: "SourceRange") -> "SourceRange":
        return SourceRange(self.source, self.start, last.end)

    def holds(self, other: "SourceRange") -> bool:
        return self.source is other.source and self.start <= other.start <= self.end

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}:{self.column}"


def whole_file(path: str) -> SourceRange:
    """The place of a fault that belongs to no line."""
    return SourceRange(Source(path, ""), 0, 0)
