"""Finds a line whose indent alone explains a declaration's faults, and where it belongs.

A line that slips is often sound where it lands, and it is the lines after it that no longer fit.
So each line beside a break in the file's usual steps is tried at other indents, until one reads.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax.lines import Line, logical_lines

_BUDGET = 300_000  # characters that may be looked at again, so that a bad file is still quick
_OF_PLACE = frozenset({Code.INDENTATION, Code.MISPLACED})
_OF_SHAPE = _OF_PLACE | {Code.MISSING_BLOCK, Code.MISSING_COLON}
_TABLE_WITH_ROWS = re.compile(r"table .* of (text|int)")
_TWO_WORDS = re.compile(r"(\w+) +(\w+)")

Faults = Callable[[Source], list[Diagnostic]]


class Slip(NamedTuple):
    start: int  # of the line
    indent: str  # that it should have
    fault: Diagnostic
    around: SourceRange  # the declarations that it upset


class _Row(NamedTuple):
    indent: str
    line: Line


def slips_in(source: Source, found: Sequence[Diagnostic], faults_of: Faults) -> list[Slip]:
    """`found` are the faults of this source, and `faults_of` gives those of another."""
    if len(source.text) > _BUDGET or not any(fault.code in _OF_SHAPE for fault in found):
        return []
    return list(_Search(source, found, faults_of).slips())


class _Search:
    def __init__(self, source: Source, found: Sequence[Diagnostic], faults_of: Faults) -> None:
        self.source, self.faults_of, self.budget = source, faults_of, _BUDGET
        self.found = sorted(found, key=lambda fault: span_of(fault).start)
        edge = _Row("", Line(0, 0, "", ">", False, None, []))  # stands before and after the file
        self.rows = [
            edge,
            *(_Row(line.indent, line) for line in logical_lines(source.text, [])),
            edge,
        ]
        steps = Counter(
            below.removeprefix(above)
            for (above, _), (below, _) in pairwise(self.rows)
            if below != above and below.startswith(above)
        )
        self.step = steps.most_common(1)[0][0] if steps else "    "
        heads = (_TWO_WORDS.match(self._code(line)) for indent, line in self.rows if not indent)
        self.declared = Counter(head[2] for head in heads if head)

    def slips(self) -> Iterator[Slip]:
        rows = self.rows
        for below in range(1, len(rows)):
            if self.budget > 0 and not self._follows(rows[below - 1], rows[below]):
                # A line that breaks out of its paragraph is the likelier of the two.
                before, line = rows[below - 2].line, rows[below - 1].line
                dent = before.marker == line.marker == ">" and not line.after_blank
                likelier, other = (below - 1, below) if dent else (below, below - 1)
                if slip := self._slip(likelier) or self._slip(other):
                    yield slip

    def _follows(self, above: _Row, below: _Row) -> bool:
        """Whether one line may come under another, in a file that always indents by one step."""
        deeper = above.indent + self.step
        if below.indent.replace(self.step, ""):
            return False
        if self._opens(above.line):
            return below.indent == deeper
        return (deeper if above.line.marker == "*" else above.indent).startswith(below.indent)

    def _slip(self, place: int) -> Slip | None:
        """Move the line at this place, if that mends its declaration."""
        rows = self.rows
        if not 0 < place < len(rows) - 1:
            return None
        first = next((n for n in range(place - 1, 0, -1) if not rows[n].indent), 1)
        stop = self._next_declaration(place)
        # The next one is read too, since it may be more of the same block, adrift.
        end = self._next_declaration(stop)
        self.budget -= len(self._span(first, end).text) + len(self.found)
        own = [fault for fault in self._faults(first, stop) if fault.code in _OF_SHAPE]
        above, (was, line), below = rows[place - 1 : place + 2]
        stray_colon = self._opens(line) and len(below.indent) < len(was)
        if not own or stray_colon or self._only_lacks_a_colon(rows[place], own):
            return None
        unrelated = Counter(fault.code for fault in {*self._faults(first, end)} - {*own})
        deepest = min(above.indent.count(self.step) + 1, limits.NESTING)
        indents = (self.step * n for n in range(deepest + 1))
        for indent in sorted(indents, key=lambda indent: (abs(len(indent) - len(was)), not indent)):
            moved = _Row(indent, line)
            fits = indent != was and self._follows(above, moved) and self._follows(moved, below)
            if fits and self.budget > 0:
                if self._codes([*rows[first:place], moved, *rows[place + 1 : end]]) <= unrelated:
                    rows[place] = moved
                    fault = self._blame(place, was, own[0])
                    return Slip(line.start, indent, fault, self._span(first, stop))
        return None

    def _next_declaration(self, place: int) -> int:
        last = len(self.rows) - 1
        return next((n for n in range(place + 1, last) if not self.rows[n].indent), last)

    def _span(self, first: int, stop: int) -> SourceRange:
        return SourceRange(self.source, self.rows[first].line.start, self.rows[stop - 1].line.end)

    def _faults(self, first: int, stop: int) -> list[Diagnostic]:
        span = self._span(first, stop)
        return [fault for fault in self.found if span.holds(span_of(fault))]

    def _only_lacks_a_colon(self, row: _Row, faults: list[Diagnostic]) -> bool:
        """That is the likelier mistake, unless the line is plainly a statement at the margin."""
        words = None if row.indent else _TWO_WORDS.fullmatch(self._code(row.line))
        if words and (words[1] in ("play", "end") or self.declared[words[2]] > 1):
            return False
        return any(fault.code == Code.MISSING_COLON for fault in faults)

    def _codes(self, rows: list[_Row]) -> Counter[str]:
        """The faults that these lines would have."""
        text = "".join(f"{indent}{self._code(line)}\n" for indent, line in rows)
        self.budget -= len(text)
        return Counter(fault.code for fault in self.faults_of(Source("", text)))

    def _blame(self, place: int, was: str, first: Diagnostic) -> Diagnostic:
        (_, above), (indent, line) = self.rows[place - 1 : place + 1]
        blamed = span_of(first).start
        empty_above = blamed == above.start and first.code == Code.MISSING_BLOCK
        if empty_above or (blamed == line.start and first.message and first.code in _OF_PLACE):
            return first  # it points there already, and knows more of why
        message = f"This line is indented too {'far' if len(was) > len(indent) else 'little'}."
        hint = "Move it to the left margin."
        if indent:
            level = next(
                row for row in self.rows[place - 1 :: -1] if len(row.indent) <= len(indent)
            )
            number = self.source.position(level.line.start)[0]
            hint = f"Line it up with line {number}."
            if level.indent != indent:
                hint = f"Indent it one step further than line {number}."
        return Diagnostic(
            Code.INDENTATION, SourceRange(self.source, line.start, line.end), message, hint
        )

    def _opens(self, line: Line) -> bool:
        code = self._code(line)
        return not line.marker and (code.endswith(":") or bool(_TABLE_WITH_ROWS.fullmatch(code)))

    def _code(self, line: Line) -> str:
        return self.source.text[line.start : line.end]
