"""Findings about a story, as values, and the errors that carry them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.source import SourceRange

Severity = Literal["error", "warning"]


class Error(Exception):
    """The root of every error that Wutherwyld raises."""


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """What is wrong at one place, and what to do about it."""

    code: str
    _span: SourceRange
    message: str
    hint: str = ""
    severity: Severity = "error"

    def __post_init__(self) -> None:
        # We pass a `Code`, but the public value is a plain string, in its repr too.
        object.__setattr__(self, "code", str(self.code))

    @property
    def file(self) -> str:
        return self._span.source.path

    @property
    def line(self) -> int:
        return self._span.line

    @property
    def column(self) -> int:
        return self._span.column

    def __str__(self) -> str:
        return f"{self._span}: {self.severity}[{self.code}]: {self.message} {self.hint}".rstrip()


def span_of(diagnostic: Diagnostic) -> SourceRange:
    """For our own tools: spans are no part of the public API."""
    return diagnostic._span


def with_advice(diagnostic: Diagnostic, advice: str) -> Diagnostic:
    """With more lines at the end of its hint."""
    return replace(diagnostic, hint="\n".join(filter(None, [diagnostic.hint, advice])))


def in_file_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorted by place, each finding once."""
    unique = {(d.file, span_of(d).start, d.code, d.message): d for d in diagnostics}
    return [unique[key] for key in sorted(unique)]


class StoryError(Error):
    """A story is at fault. `diagnostics` says where and why."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Mistake(Exception):
    """A syntax error. The parser catches it, reports it, and goes on with the next line."""

    def __init__(self, code: Code, start: int, end: int, message: str, hint: str = "") -> None:
        self.code, self.start, self.end, self.message, self.hint = code, start, end, message, hint

    def moved(self, by: int) -> "Mistake":
        return Mistake(self.code, self.start + by, self.end + by, self.message, self.hint)
