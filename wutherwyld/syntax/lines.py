"""Splits a file into logical lines, and nests them by indentation.

Indents are compared as text, never measured, so no tab width is ever guessed.
"""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wutherwyld import limits
from wutherwyld.diagnostics.diagnostic import Mistake
from wutherwyld.diagnostics.source import Source
from wutherwyld.syntax.scan import string_end, too_deep, too_long

# Blank lines, an indent, and then a line of text, a run of comments, or code as far as it is plain.
_LINE = re.compile(
    r"(\s*\n)?([^\S\n]*)"
    r"""(?:([>!|?*])(?!\S).*|(\#.*(?:\n[^\S\n]*\#.*){0,999})|[^\n"#(\[]*)"""
)
_AT_THE_MARGIN = re.compile(r"^[^\s#]", re.MULTILINE)
_NOTABLE = re.compile(r'["#()\[\]\n]')
_TEXT_LINE = re.compile(r"([^\S\n]*)[>!|?*](?!\S)")


@dataclass(slots=True, eq=False)
class Line:
    """A logical line, without its indent, its comment or trailing space."""

    start: int
    end: int
    marker: str | None
    after_blank: bool
    mistake: Mistake | None
    children: list["Line"]

    @property
    def last(self) -> int:
        """Where this line's block ends."""
        return self.children[-1].last if self.children else self.end


@dataclass(slots=True)
class _Level:
    indents: tuple[str, ...]  # more than one only after a mistake, so that it is reported once
    lines: list[Line]


def outline(
    source: Source, moved: Mapping[int, str] | None = None
) -> tuple[list[Line], list[Mistake]]:
    """The lines at the left margin, each with its block, and any faults of indentation.

    `moved` gives some lines, by their starts, an indent other than the one that they have.
    """
    levels = [_Level(("",), [])]
    mistakes: list[Mistake] = []
    unread = 0
    for count, (indent, line) in enumerate(logical_lines(source.text)):
        if count == limits.LINES:
            message = f"This file has over {limits.LINES:,} lines."
            return [], [Mistake("too-large", 0, 0, message, "Split it into several.")]
        if line.mistake and (unread := unread + 1) > limits.MISTAKES + 1:
            break
        if moved:
            indent = moved.get(line.start, indent)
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
    return levels[0].lines, mistakes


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
    return Mistake("indentation", line.start, line.end, message, hint)


def _describe(indent: str) -> str:
    names = {"\t": "tabs", " ": "spaces"}
    return " and ".join(dict.fromkeys(names.get(c, f"U+{ord(c):04X}") for c in indent))


def _guess(levels: list[_Level], indent: str, text: str) -> None:
    """Put a misfit where it most likely belongs, so that the rest can still be read."""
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


def logical_lines(text: str) -> Iterator[tuple[str, Line]]:
    """Each line with its indent."""
    at, after_blank, size = 0, False, len(text)
    while at < size and (match := _LINE.match(text, at)):
        blank, indent, marker, comments = match.groups()
        start, at = match.end(2), match.end()
        after_blank = after_blank or blank is not None
        if not comments and start < size:
            end, mistake = at, None
            if not marker and at < size and text[at] != "\n":
                try:
                    end = _code_end(text, start, indent)
                except Mistake as unclosed:
                    end, mistake = _line_end(text, at), unclosed
                at = _line_end(text, end)
            while text[end - 1].isspace():
                end -= 1
            # Pages and word processors turn spaces into no-break spaces.
            yield indent.replace("\xa0", " "), Line(start, end, marker, after_blank, mistake, [])
            after_blank = False
        at += 1


def _code_end(text: str, start: int, indent: str) -> int:
    """Where the code that begins at `start` ends: an open bracket carries it on."""
    opened: list[int] = []
    at = start
    for count in itertools.count():
        if (match := _NOTABLE.search(text, at)) is None:
            break
        if count > 2 * limits.TOKENS:
            raise too_long(start)
        character, here, at = match[0], match.start(), match.end()
        if character in "#\n" and not opened:
            return here
        if character == '"':
            at = string_end(text, here, len(text))
        elif character == "#":
            at = _line_end(text, at)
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
        elif opened:
            opened.pop()
    if not opened:
        return len(text)
    bracket = text[opened[0]]
    hint = f"Add the {')' if bracket == '(' else ']'} that closes it."
    raise Mistake("unclosed", opened[0], opened[0] + 1, f"This {bracket} is never closed.", hint)


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end
