"""`# lint: ignore CODE` silences a warning on its line or, standing alone, on the next.

Code that runs over several lines counts as one, and so does a paragraph, so that `format` cannot
move a warning away from its comment.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax import nodes

_DIRECTIVE = re.compile(r"#\s*lint:\s*ignore\b\s*([\w-]*)")


class Silence(NamedTuple):
    code: str
    lines: range  # the numbers of the lines that it covers
    span: SourceRange


def silences_in(file: nodes.File) -> Iterator[Silence]:
    source = file.source
    if "lint:" not in source.text:
        return
    shows = (node for top in file.declarations for node in top.walk() if type(node) is nodes.Show)
    paragraph_ends = {n: show.span.end for show in shows for n in _lines(show.span)}
    for comment in file.layout.comments:
        if match := _DIRECTIVE.search(source.text, comment.span.start, comment.span.end):
            lines = range(0)
            if comment.line:
                covered = SourceRange(source, comment.line.start, comment.line.end)
                lines = _lines(covered._replace(end=paragraph_ends.get(covered.line, covered.end)))
            yield Silence(match[1], lines, SourceRange(source, *match.span()))


def _lines(span: SourceRange) -> range:
    return range(span.line, span.source.position(span.end)[0] + 1)


def silenced(
    found: Iterable[Diagnostic], silences: list[Silence]
) -> tuple[list[Diagnostic], list[Silence]]:
    """The findings that are left, and the comments that silenced nothing. Errors always stay."""
    wanted = {key for silence in silences for key in _keys(silence)}
    kept, used = [], set()
    for finding in found:
        key = (span_of(finding).source, finding.line, finding.code) if wanted else None
        if finding.severity == "warning" and key in wanted:
            used.add(key)
        else:
            kept.append(finding)
    return kept, [silence for silence in silences if used.isdisjoint(_keys(silence))]


def _keys(silence: Silence) -> list[tuple[Source, int, str]]:
    return [(silence.span.source, line, silence.code) for line in silence.lines]
