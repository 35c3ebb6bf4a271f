"""`# lint: ignore CODE` silences one warning on its line, or, standing alone, on the next."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.source import Source, Span

_COMMENT = re.compile(r"#[^\S\n]*lint:[^\S\n]*ignore\b[^\S\n]*([\w-]*)")
_NEXT_LINE = re.compile(r"^[^\S\n]*[^\s#]", re.MULTILINE)
_TEXT = re.compile(r"\s*[>!|?*](?!\S)")


class Silence(NamedTuple):
    code: str
    line: int
    span: Span


def silences_in(source: Source) -> Iterator[Silence]:
    line = following = 0
    for match in _COMMENT.finditer(source.text) if "lint:" in source.text else ():
        span = Span(source, *match.span())
        if line == span.line:
            continue
        line, before = span.line, source.line(span.line)[: span.column - 1]
        if not before.strip():
            if following <= line:
                found = _NEXT_LINE.search(source.text, match.end())
                following = source.position(found.end())[0] if found else len(source.text)
            yield Silence(match[1], following, span)
        elif not _TEXT.match(before) and before.count('"') % 2 == 0:
            yield Silence(match[1], line, span)


def silenced(
    found: Iterable[Diagnostic], silences: list[Silence]
) -> tuple[list[Diagnostic], list[Silence]]:
    """The findings that are left, and the comments that silenced nothing. Errors always stay."""
    wanted = {(s.span.source, s.line, s.code) for s in silences}
    kept, used = [], set()
    for finding in found:
        key = (span_of(finding).source, finding.line, finding.code) if wanted else None
        if finding.severity == "warning" and key in wanted:
            used.add(key)
        else:
            kept.append(finding)
    return kept, [s for s in silences if (s.span.source, s.line, s.code) not in used]
