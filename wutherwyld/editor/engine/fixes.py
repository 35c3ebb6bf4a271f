"""The mistakes that one click can mend. Each does just what the mistake's hint says."""

import re

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.source import SourceRange

Edits = list[tuple[SourceRange, str]]


def fix_for(diagnostic: Diagnostic, others: list[Diagnostic]) -> tuple[str, Edits] | None:
    """A button's label, and its edits, which are all in the mistake's own file."""
    span, hint = span_of(diagnostic), diagnostic.hint
    source, last = span.source, len(span.source.text.rstrip())
    if diagnostic.code == Code.BARE_PROSE:
        bare = (span_of(other) for other in others if other.code == Code.BARE_PROSE)
        edits = [edit for each in bare if each.source is source for edit in _as_prose(each)]
        return "Add the >" if len(edits) == 1 else f"Add > to all {len(edits)}", edits
    if diagnostic.code == Code.MISSING_COLON and hint == "Add `:`.":
        return "Add the colon", [(span._replace(start=span.end), ":")]
    meant = re.match(r"(?:Did you mean|Write) `(\w+)`[?.]", hint)
    if meant and span.text.isidentifier():
        return f"Write {meant[1]}", [(span, meant[1])]
    if declared := re.match(r"Declare it at the left margin: `(var [^`]+)`", hint):
        return "Declare it", [(SourceRange(source, last, last), f"\n\n{declared[1]}")]
    return None


def _as_prose(span: SourceRange) -> Edits:
    """A line at the margin goes in as far as the last that is not. A capital starts a paragraph."""
    source, line = span.source, span.source.line(span.line)
    start, words = source.line_starts[span.line - 1], line.lstrip()
    indents = re.findall(r"(?m)^ +(?=\S)", source.text[: start + len(line)])
    indent, above = indents[-1] if indents else "", source.line(max(span.line - 1, 1))
    follows = (
        span.line > 1 and re.match(r"\s*(> |[^\sa-z*?!|#>])", above) and not words[0].islower()
    )
    lead = f"{indent}>\n" * bool(follows) + f"{indent}> "
    return [(SourceRange(source, start, start + len(line) - len(words)), lead)]
