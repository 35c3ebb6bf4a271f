"""Splits a file into logical lines, and nests them by indentation.

Indents are compared as text, never measured, so no tab width is ever guessed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from wutherwyld.syntax import limits
from wutherwyld.syntax.diagnostics import Mistake
from wutherwyld.syntax.scan import string_end, too_deep
from wutherwyld.syntax.source import Source

_LINE = re.compile(r"(\s*)(?:([>!|?*])(?!\S))?[^\n]*")
_NOTABLE = re.compile(r'["#()\[\]\n]')
_TEXT_LINE = re.compile(r"([^\S\n]*)[>!|?*](?!\S)")


@dataclass(slots=True, eq=False)
class Line:
    """A logical line, without its indent, its comment or trailing space."""

    start: int
    end: int
    marker: str | None
    after_blank: bool
    mistake: Mistake | None = None
    children: list["Line"] = field(default_factory=list)

    @property
    def last(self) -> int:
        """Where this line's block ends."""
        return self.children[-1].last if self.children else self.end


@dataclass(slots=True)
class _Level:
    indents: list[str]  # more than one only after a mistake, so that it is reported once
    lines: list[Line]


def outline(source: Source) -> tuple[list[Line], list[Mistake]]:
    """The lines at the left margin, each with its block, and any faults of indentation."""
    levels = [_Level([""], [])]
    mistakes: list[Mistake] = []
    for indent, line in _logical_lines(source.text):
        level = levels[-1]
        if indent not in level.indents:
            if level.lines and any(indent.startswith(known) for known in level.indents):
                if len(levels) > limits.NESTING:
                    if not mistakes or mistakes[-1].start < levels[0].lines[-1].start:
                        mistakes.append(too_deep(line.start, line.end))
                    continue
                levels.append(_Level([indent], level.lines[-1].children))
            elif outer := [n for n, other in enumerate(levels) if indent in other.indents]:
                del levels[outer[-1] + 1 :]
            else:
                mistakes.append(_misfit(source, line, indent, level))
                if len(mistakes) > limits.MISTAKES:
                    break
                _guess(levels, indent, source.text)
        levels[-1].lines.append(line)
    return levels[0].lines, mistakes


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
    if lines and text[lines[-1].end - 1] == ":" and len(levels) <= limits.NESTING:
        levels.append(_Level([indent], lines[-1].children))
        return
    width = len(indent.expandtabs(4))
    nearest = min(
        range(len(levels) > 1, len(levels)),
        key=lambda n: abs(len(levels[n].indents[0].expandtabs(4)) - width),
    )
    del levels[nearest + 1 :]
    levels[nearest].indents.append(indent)


def _logical_lines(text: str) -> Iterator[tuple[str, Line]]:
    at, after_blank = 0, False
    while (match := _LINE.match(text, at)) and (start := match.end(1)) < len(text):
        _, newline, indent = match[1].rpartition("\n")
        after_blank = after_blank or bool(newline)
        at = end = match.end()
        if text[start] != "#":
            mistake = None
            if not match[2] and _NOTABLE.search(text, start, end):
                try:
                    end = _code_end(text, start, indent)
                except Mistake as unclosed:
                    mistake = unclosed
                at = _line_end(text, end)
            while text[end - 1].isspace():
                end -= 1
            # Pages and word processors turn spaces into no-break spaces.
            yield indent.replace("\xa0", " "), Line(start, end, match[2], after_blank, mistake)
            after_blank = False
        at += 1


def _code_end(text: str, start: int, indent: str) -> int:
    """Where the code that begins at `start` ends: an open bracket carries it on."""
    opened: list[int] = []
    at = start
    while match := _NOTABLE.search(text, at):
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
