"""Collects the checker's errors, and drops those that only follow from another."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from wutherwyld.check.program import Program
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, in_file_order, span_of
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.diagnostics.spelling import did_you_mean
from wutherwyld.syntax import nodes

# What a wrong guess at indentation could cause all by itself.
_OF_SHAPE = frozenset(
    {Code.MISSING_BRANCH, Code.MISSING_RETURN, Code.MISPLACED, Code.MISSING_BLOCK}
)
_OF_A_BLOCK = (Code.MISSING_BLOCK, Code.MISSING_COLON)
# Looking for the nearest name is slow in a large story, so only so many errors get one.
_SUGGESTIONS = 50
_LISTED = 8
_UNKNOWN = (Code.UNKNOWN_NAME, Code.UNKNOWN_FIELD, Code.UNKNOWN_PART)


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = [f"`{word}`" for word in words]
    if len(most) > _LISTED:
        most, final = most[:_LISTED], f"{len(most) + 1 - _LISTED:,} more"
    return f"{', '.join(most)} {last} {final}" if most else final


def chained(labels: list[str], link: str) -> str:
    kept = labels if len(labels) <= _LISTED else [*labels[:4], "...", *labels[-3:]]
    return f" {link} ".join(kept)


def place_of(earlier: SourceRange, here: SourceRange) -> str:
    """Where something else is, as briefly as will do."""
    file = "" if earlier.source is here.source else f" of {earlier.source.path}"
    return f"line {earlier.line}{file}"


def _without_repeats(found: list[Diagnostic]) -> list[Diagnostic]:
    """An unknown name is one mistake in a file, however often it is used. `found` is in order."""
    groups: dict[Diagnostic | tuple[Source, str], list[Diagnostic]] = {}
    for error in found:
        span = span_of(error)
        key = (span.source, span.text) if error.code == Code.UNKNOWN_NAME else error
        groups.setdefault(key, []).append(error)
    kept = []
    for first, *repeats in groups.values():
        if lines := [str(n) for n in dict.fromkeys(e.line for e in repeats) if n != first.line]:
            where = f"line{'s' * (len(lines) > 1)} {listed(lines).replace('`', '')}"
            first = replace(first, hint=f"{first.hint} It is also on {where}.".lstrip())
        kept.append(first)
    return kept


class Report:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._excused: set[str] = set()
        self._misread: set[SourceRange] = set()

    @cached_property
    def _names(self) -> set[str]:
        return {name for p in self.program.packages for f in p.files for name in f.doubtful_names}

    @cached_property
    def _spans(self) -> dict[Source, list[SourceRange]]:
        return {f.source: f.doubtful_spans for p in self.program.packages for f in p.files}

    @property
    def suggests(self) -> bool:
        return len(self.program.diagnostics) < _SUGGESTIONS

    def error(self, code: Code, span: SourceRange, message: str, hint: str = "") -> None:
        if not (code in _OF_SHAPE and self.guessed(span)):
            self.program.diagnostics.append(Diagnostic(code, span, message, hint))

    def replace_block_errors(self, code: Code, line: SourceRange, message: str, hint: str) -> None:
        """Report a line that was misread as opening a block, in place of the block's faults."""
        if not (code in _OF_SHAPE and self.guessed(line)):
            self.program.diagnostics.append(Diagnostic(code, line, message, hint))
            self._misread.add(line)

    def doubt(self, name: str) -> None:
        """Report nothing more that could follow from an error about this name."""
        self._names.add(name)

    def excuse(self, name: nodes.Name) -> None:
        """Note a name that a line with a misspelt first word may have been meant to declare."""
        self._excused.add(name.name)

    def final(self) -> list[Diagnostic]:
        """All that was found, in file order, without what only follows from the rest."""
        found = in_file_order(self.program.diagnostics)
        excused = (d for d in found if d.code in _UNKNOWN and span_of(d).text in self._excused)
        misread = (d for d in found if d.code in _OF_A_BLOCK and span_of(d) in self._misread)
        following = {*excused, *misread}
        return _without_repeats([d for d in found if d not in following] or found)

    def guessed(self, span: SourceRange) -> bool:
        return any(doubtful.holds(span) for doubtful in self._spans.get(span.source, ()))

    def doubtful(self, name: str) -> bool:
        """Whether something that could not be read may account for this name."""
        return self.program.incomplete or name in self._names

    def unknown(
        self, code: Code, name: nodes.Name, message: str, candidates: Iterable[str], hint: str = ""
    ) -> None:
        """Report a name that was not found, with the nearest one or else `hint`."""
        if self.doubtful(name.name) or (code != Code.UNKNOWN_NAME and self.guessed(name.span)):
            return
        if self.suggests:
            hint = did_you_mean(name.name, candidates) or hint
        self.error(code, name.span, message, hint)

    def repeated(
        self, name: str, span: SourceRange, earlier: SourceRange, hint: str = "Rename one."
    ) -> None:
        message = f"`{name}` is already declared on {place_of(earlier, span)}."
        self.error(Code.REPEATED_NAME, span, message, hint)
