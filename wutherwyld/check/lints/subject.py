"""The story that is being linted: which parts are its own, and where its warnings go."""

import os
from bisect import bisect_right

from wutherwyld.check.lints.survey import survey
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Member, Routine, Symbol
from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.source import Source, Span
from wutherwyld.project.files import shown


class Subject:
    def __init__(self, program: Program) -> None:
        self.program, self.root = program, program.root
        self.found: list[Diagnostic] = []
        # With an error anywhere, nothing can be said of the story as a whole.
        self.whole = not program.errors
        self.is_library = self.root.story is None
        self.notes = survey(program)
        self._starts = {
            file.source: [node.span.start for node in file.declarations] for file in self.root.files
        }
        self._faulty = {self._declaration(span_of(error)) for error in program.errors}
        assert self.root.home is not None
        self._tests = shown(self.root.home.path / "tests") + os.sep
        # Its own routines, but for those in a declaration that has an error.
        self.sound = [r for r in program.routines if r.package is self.root and self._clean(r.span)]

    def _declaration(self, span: Span) -> tuple[Source, int]:
        return span.source, bisect_right(self._starts.get(span.source, ()), span.start)

    def _clean(self, span: Span) -> bool:
        return self.whole or self._declaration(span) not in self._faulty

    def warn(self, code: str, span: Span, message: str, hint: str) -> None:
        if span.source in self._starts and self._clean(span):
            self.found.append(Diagnostic(code, span, message, hint, "warning"))

    def offers(self, symbol: Symbol) -> bool:
        """Whether this is there for other stories to use, in ways that cannot be seen."""
        return self.is_library and not symbol.name.startswith("_")

    def answers_for(self, symbol: Symbol) -> bool:
        """Whether the story itself ought to make use of this."""
        origin = symbol.origin if isinstance(symbol, Member) else symbol
        is_fixture = symbol.span.source.path.startswith(self._tests)
        return origin.package is self.root and not self.offers(symbol) and not is_fixture

    def in_play(self, routine: Routine) -> bool:
        """Whether what this does counts. A library's tests stand in for the stories that use it."""
        return routine.role != "test" or self.is_library
