"""Draws a diagnostic for a writer: the place, the line, what is wrong and what to do."""

from wutherwyld.syntax.diagnostics import Diagnostic, span_of
from wutherwyld.syntax.terminal import printable


def render(diagnostic: Diagnostic) -> str:
    span = span_of(diagnostic)
    lines = [f"{span}: {diagnostic.severity}[{diagnostic.code}]: {diagnostic.message}"]
    if line := span.source.line(span.line):
        width = max(min(span.end - span.start, len(line) - span.column + 1), 1)
        lines += [f"    {line}", f"    {' ' * (span.column - 1)}{'^' * width}"]
    lines += [f"  {hint}" for hint in diagnostic.hint.splitlines()]
    return printable("\n".join(lines))
