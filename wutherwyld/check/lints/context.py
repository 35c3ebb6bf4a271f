"""What every lint needs: the checked story, which parts are its own, and the warnings so far."""

from bisect import bisect_right

from wutherwyld.check.lints.usage import usage_by_routine
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Routine, Symbol
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.source import Source, SourceRange


class Context:
    def __init__(self, program: Program) -> None:
        self.program, self.root = program, program.root
        self.found: list[Diagnostic] = []
        # Lints that look at the whole story run only when it has no error.
        self.error_free = not program.errors
        self.is_library = self.root.story is None
        self.usage = usage_by_routine(program)
        self._starts = {
            file.source: [node.span.start for node in file.declarations] for file in self.root.files
        }
        self._faulty = {self._declaration(span_of(error)) for error in program.errors}
        # Without those in a declaration that has an error.
        self.own_routines = [
            r for r in program.routines if r.package is self.root and self._is_clean(r.span)
        ]

    def _declaration(self, span: SourceRange) -> tuple[Source, int]:
        return span.source, bisect_right(self._starts.get(span.source, ()), span.start)

    def _is_clean(self, span: SourceRange) -> bool:
        return self.error_free or self._declaration(span) not in self._faulty

    def is_own(self, span: SourceRange) -> bool:
        return span.source in self._starts

    def warn(self, code: Code, span: SourceRange, message: str, hint: str) -> None:
        if self.is_own(span) and self._is_clean(span):
            self.found.append(Diagnostic(code, span, message, hint, "warning"))

    def exports(self, symbol: Symbol) -> bool:
        """Whether this is a library's public name, which stories that we cannot see may use."""
        return self.is_library and not symbol.name.startswith("_")

    def should_use(self, symbol: Symbol) -> bool:
        """Whether it is a fault if the story never uses this."""
        is_fixture = self.root.is_for_tests(symbol.span.source)
        return symbol.origin.package is self.root and not self.exports(symbol) and not is_fixture

    def counts_as_play(self, routine: Routine) -> bool:
        """Tests are not play, except a library's, which stand in for the stories that use it."""
        return routine.role != "test" or self.is_library
