"""One wrongly indented line causes errors on the lines around it. This keeps only the first."""

import re
import unicodedata
from bisect import bisect_right

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.syntax import nodes
from wutherwyld.syntax.lines import Line
from wutherwyld.syntax.scan import WORD

_OF_SHAPE = (Code.INDENTATION, Code.MISSING_BLOCK, Code.MISPLACED)
_DECLARED = re.compile(
    rf"(?:^[^\S\n]*(?:let|var|def|on|procedure|kind|table)|\bfor) +({WORD})|[(,] *({WORD}) *[:)]",
    re.MULTILINE,
)


def drop_follow_on_errors(file: nodes.File, top: list[Line], misfits: set[int]) -> None:
    """Drop the errors that follow from another, and mark their declarations as doubtful.

    `top` are the lines at the margin, and `misfits` the starts of those whose block was guessed.
    """
    starts = [line.start for line in top]
    kept: list[Diagnostic] = []
    upset: set[int] = set()  # the declarations, by place, whose shape is in doubt
    last: Diagnostic | None = None
    misindented = adrift = None
    for found in sorted(file.diagnostics, key=lambda d: (d.line, d.code != Code.INDENTATION)):
        start = span_of(found).start
        place = bisect_right(starts, start) - 1
        of_shape = found.code in _OF_SHAPE
        follows = last is not None and found.line - last.line <= 2
        if of_shape:
            # Each fault of indentation stands by itself, unless the whole block has come adrift.
            follows_on = follows or place == (
                adrift if found.code == Code.INDENTATION else misindented
            )
        else:  # a line that is read in the wrong block may not parse there
            follows_on = follows and found.code == Code.SYNTAX and _is_part_of(last, found)
        if not follows_on:
            kept.append(found)
        if (of_shape or follows_on) and place >= 0:
            last = found
            if found.code == Code.INDENTATION and start in misfits:
                misindented = place
            # A line that has slipped to the margin belongs to the declaration above it.
            slipped = start == starts[place] and found.code != Code.MISSING_BLOCK and place > 0
            if slipped:
                misindented = adrift = place
            upset.update((place - 1, place) if slipped else (place,))
    file.diagnostics = kept
    for place in upset:
        doubt_shape(file, SourceRange(file.source, top[place].start, top[place].last))


def doubt_shape(file: nodes.File, span: SourceRange) -> None:
    """Note that the blocks here were guessed, and so what is declared in them may be misplaced."""
    file.doubtful_spans.append(span)
    names = (match[1] or match[2] for match in _DECLARED.finditer(span.text))
    file.doubtful_names.update(unicodedata.normalize("NFC", name) for name in names)


def _is_part_of(shape: Diagnostic | None, other: Diagnostic) -> bool:
    """Whether a line is the one complained of, or the one that an empty block lost."""
    if shape is None:
        return False
    return shape.line == other.line or (shape.code == Code.MISSING_BLOCK and other.column == 1)
