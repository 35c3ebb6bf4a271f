"""Splits a file into logical lines, and nests them by indentation.

Nothing is lost: only white space lies between one line or comment and the next.
Indents are compared as text, never measured, so no tab width is ever guessed.
"""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Mistake
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax.scan import line_too_long, string_end, too_deep

# Blank lines, an indent, and then a line of text, a run of comments, or code as far as it is plain.
_LINE = re.compile(
    r"(\s*\n)?([^\S\n]*)"
    r"""(?:(>>|\|\||[>!|?*])(?!\S).*|(\#.*(?:\n[^\S\n]*\#.*){0,999})|[^\n"#(\[]*)"""
)
_COMMENT = re.compile("#.*")
_AT_THE_MARGIN = re.compile(r"^[^\s#]", re.MULTILINE)
_NOTABLE = re.compile(r'["#()\[\]\n]')
_TEXT_LINE = re.compile(r"([^\S\n]*)(>>|\|\||[>!|?*])(?!\S)")


@dataclass(slots=True, eq=False)
class Line:
    """A logical line. `start` and `end` leave out its indent, last comment and trailing space."""

    start: int
    end: int
    indent: str
    marker: str | None  # None for code
    after_blank: bool
    mistake: Mistake | None
    children: list["Line"]

    @property
    def last(self) -> int:
        """Where this line's block ends."""
        return self.children[-1].last if self.children else self.end


class Comment(NamedTuple):
    span: SourceRange  # from its # to its last visible character
    alone: bool  # on a line of its own
    line: Line | None  # that it is in, beside or above; None after the last line

    @property
    def text(self) -> str:
        return self.span.text[1:].strip()


# The start and end of some adjacent comments, and the line that they belong to.
_Run = tuple[int, int, Line | None]


@dataclass(eq=False)
class Layout:
    """A file as nested lines and comments."""

    source: Source
    lines: list[Line] = field(default_factory=list)  # those at the left margin
    mistakes: list[Mistake] = field(default_factory=list)  # of indentation
    _runs: list[_Run] = field(default_factory=list)

    @cached_property
    def comments(self) -> list[Comment]:
        """Every comment, in order. Playing needs none, so they are made when first asked for."""
        found = []
        for start, end, line in self._runs:
            for match in _COMMENT.finditer(self.source.text, start, end):
                span = SourceRange(
                    self.source, match.start(), match.start() + len(match[0].rstrip())
                )
                before = self.source.text[span.start - span.column + 1 : span.start]
                found.append(Comment(span, not before.strip(), line))
        return found


@dataclass(slots=True)
class _Level:
    indents: tuple[str, ...]  # more than one only after a mistake, so that it is reported once
    lines: list[Line]


def split_lines(source: Source, moved: Mapping[int, str] | None = None) -> Layout:
    """`moved` gives some lines, by their starts, an indent other than the one that they have."""
    layout = Layout(source)
    levels, mistakes = [_Level(("",), layout.lines)], layout.mistakes
    unread = 0
    for count, line in enumerate(logical_lines(source.text, layout._runs)):
        if count == limits.LINES:
            message = f"This file has over {limits.LINES:,} lines."
            return Layout(source, [], [Mistake(Code.TOO_LARGE, 0, 0, message, "Split it.")])
        if line.mistake and (unread := unread + 1) > limits.MISTAKES + 1:
            break
        indent = moved.get(line.start, line.indent) if moved else line.indent
        level = levels[-1]
        if indent not in level.indents:
            if level.lines and indent.startswith(level.indents):
                if len(levels) > limits.NESTING:
                    # The first such line stands for them all.
                    if not level.lines[-1].children:
                        line.marker, line.mistake = None, too_deep(line.start, line.end)
                        level.lines[-1].children.append(line)
                    continue
                levels.append(_Level((indent,), level.lines[-1].children))
            elif not _close_blocks(levels, indent):
                mistakes.append(_misfit(source, line, indent, level))
                if len(mistakes) > limits.MISTAKES:
                    break
                _guess(levels, indent, source.text)
        levels[-1].lines.append(line)
    return layout


def _close_blocks(levels: list[_Level], indent: str) -> bool:
    """Go back to the open block that has this indent, if there is one."""
    for depth in range(len(levels) - 2, -1, -1):
        if indent in levels[depth].indents:
            del levels[depth + 1 :]
            return True
    return False


def _misfit(source: Source, line: Line, indent: str, level: _Level) -> Mistake:
    if not level.lines:
        message, hint = "The first line is indented.", "Move it to the left margin."
    else:
        other = source.position(level.lines[-1].start)[0]
        if level.indents[0].startswith(indent):
            message = f"This line is indented less than line {other}, but lines up with no block."
            hint = "Line it up with the block that it belongs to."
        else:
            here, there = _describe(indent), _describe(level.indents[0])
            message = f"This line is indented with {here}, but line {other} with {there}."
            hint = "Use tabs or spaces, not both."
    return Mistake(Code.INDENTATION, line.start, line.end, message, hint)


def _describe(indent: str) -> str:
    names = {"\t": "tabs", " ": "spaces"}
    return " and ".join(dict.fromkeys(names.get(c, f"U+{ord(c):04X}") for c in indent))


def _guess(levels: list[_Level], indent: str, text: str) -> None:
    """Put a badly indented line where it most likely belongs, so that the rest can be read."""
    lines = levels[-1].lines
    if not lines:
        # Unless the whole file is indented, the lines below this one are where they belong.
        if not _AT_THE_MARGIN.search(text):
            levels[0].indents += (indent,)
        return
    opens_block, (usual, *_) = text[lines[-1].end - 1] == ":", levels[-1].indents
    outer = levels[-2].indents[0] if levels[1:] else ""
    is_a_level = usual.startswith(f"{indent}  ") and indent.startswith(f"{outer}  ")
    if len(lines) == 1 and not opens_block and is_a_level:
        levels[-1].indents = (indent,)  # it was the block's first line that went too far in
        return
    if opens_block and len(levels) <= limits.NESTING:
        levels.append(_Level((indent,), lines[-1].children))
        return
    width = len(indent.expandtabs(4))
    nearest = min(
        reversed(range(len(levels))),
        key=lambda n: abs(len(levels[n].indents[0].expandtabs(4)) - width),
    )
    del levels[nearest + 1 :]
    if nearest:  # at the margin, it would flatten every later block with that indent
        levels[nearest].indents += (indent,)


def logical_lines(text: str, runs: list[_Run]) -> Iterator[Line]:
    """Each line, not yet nested. The comments are added to `runs`."""
    at, after_blank, size = 0, False, len(text)
    comments: list[tuple[int, int]] = []
    while at < size and (match := _LINE.match(text, at)):
        blank, indent, marker, is_comment = match.groups()
        start, at = match.end(2), match.end()
        after_blank = after_blank or blank is not None
        if is_comment:
            comments.append((start, at))
        elif start < size:
            end, mistake = at, None
            if not marker and at < size and text[at] != "\n":
                try:
                    end = _code_end(text, start, indent, comments)
                except Mistake as unclosed:
                    end, mistake = _line_end(text, at), unclosed
                    comments = [comment for comment in comments if comment[0] < start]
                at = _line_end(text, end)
            while text[end - 1].isspace():
                end -= 1
            # Pages and word processors turn spaces into no-break spaces.
            line = Line(start, end, indent.replace("\xa0", " "), marker, after_blank, mistake, [])
            if comments:
                runs += [(*comment, line) for comment in comments]
                comments.clear()
            yield line
            after_blank = False
        at += 1
    runs += [(*comment, None) for comment in comments]


def _code_end(text: str, start: int, indent: str, comments: list[tuple[int, int]]) -> int:
    """Where the code at `start` ends: an open bracket carries it on. Adds to `comments`."""
    opened: list[int] = []
    at = start
    for count in itertools.count():
        if (match := _NOTABLE.search(text, at)) is None:
            break
        if count > 2 * limits.TOKENS:
            raise line_too_long(start)
        character, here, at = match[0], match.start(), match.end()
        if character == "#":
            comments.append((here, at := _line_end(text, at)))
        if character in "#\n" and not opened:
            return here
        if character == '"':
            at = string_end(text, here, len(text))
        elif character == "\n":
            prose = _TEXT_LINE.match(text, at)
            if text[here - 1] == ":" or (prose and len(prose[1]) <= len(indent)):
                break
        elif character in "([":
            opened.append(here)
            if len(opened) > limits.NESTING:
                if text.find("\n", start, here) < 0:
                    raise too_deep(here, at)
                break
        elif opened and character != "#":
            opened.pop()
    if not opened:
        return len(text)
    bracket = text[opened[0]]
    hint = f"Add the {')' if bracket == '(' else ']'} that closes it."
    raise Mistake(Code.UNCLOSED, opened[0], opened[0] + 1, f"This {bracket} is never closed.", hint)


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end
