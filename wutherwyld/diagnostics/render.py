"""Draws a diagnostic for a writer: the place, the line, what is wrong and what to do."""

from collections.abc import Callable

from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.printable import cut_to, printable, width_of
from wutherwyld.diagnostics.source import SourceRange

# Colours a piece of text by its role: "place", "error" or "warning".
Paint = Callable[[str, str], str]

_WIDTH = 88  # of the quoted line, which leaves room for its number on a line of 100
_LEAD = 30  # how much of a longer line is kept before the place
_LONGEST = 600  # a message may quote the story, which may be any length


def render(diagnostic: Diagnostic, paint: Paint = lambda text, _: text) -> str:
    span, severity = span_of(diagnostic), diagnostic.severity
    place = paint(printable(f"{span}:" if span.source.text else f"{span.source.path}:"), "place")
    label = paint(f"{severity}[{diagnostic.code}]:", severity)
    lines = [f"{place} {label} {_safe(diagnostic.message)}"]
    if span.end and (quoted := _quoted(span)):
        line, offset, width = quoted
        number = f"{span.line:>5}"
        lines.append(f"{number} | {line}")
        lines.append(f"{' ' * len(number)} | {' ' * offset}{paint('^' * width, severity)}")
    lines += [f"  {_safe(hint)}" for hint in diagnostic.hint.split("\n") if hint]
    return "\n".join(lines)


def _safe(text: str) -> str:
    if len(text) > _LONGEST:
        text = f"{text[: _LONGEST // 2]}...{text[-_LONGEST // 2 :]}"
    return printable(text)


def _quoted(span: SourceRange) -> tuple[str, int, int] | None:
    """The span's first line, cut to fit, with the column and the width of its underline."""
    text, column = span.source.text, span.column - 1
    head = text[span.start - min(column, 4 * _WIDTH) : span.start]
    tail = text[span.start : span.start + 4 * _WIDTH].partition("\n")[0]
    if not (head + tail).strip():
        return None
    before, marked, after = map(
        _shown, (head, tail[: span.end - span.start], tail[span.end - span.start :])
    )
    if width_of(before + marked + after) > _WIDTH:
        if width_of(before + marked) > _WIDTH - 3 and width_of(before) > _LEAD:
            before = "..." + cut_to(before[::-1], _LEAD)[::-1]
        room = _WIDTH - width_of(before)
        if width_of(marked + after) > room:
            marked = cut_to(marked, room - 3)
            after = cut_to(after, room - 3 - width_of(marked)) + "..."
    return (before + marked + after).rstrip(), width_of(before), max(width_of(marked), 1)


def _shown(text: str) -> str:
    return printable(text).replace("\t", "    ")
