"""Runs a story's `test` blocks, and words their failures."""

from typing import NamedTuple

from wutherwyld.check.symbols import Routine
from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.render import render
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.director import Director
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Event
from wutherwyld.runtime.machine import Machine
from wutherwyld.testing.stepping import draw_panel, panel_names, recast

_LAST_LINES, _LONGEST_LINE = 10, 200
_MARKS = {"heading": "#", "prose": ">", "note": "!", "change": "!", "line": "|", "question": "?"}


class Failure(NamedTuple):
    diagnostic: Diagnostic
    history: list[Event | str]  # what was shown; a choice is a plain string

    def __str__(self) -> str:
        lines = [render(self.diagnostic)]
        if self.history:
            lines += ["", "  The last lines of play:", *map(_line, self.history[-_LAST_LINES:])]
        return printable("\n".join(lines))


def _line(shown: Event | str) -> str:
    line = f"* {shown}" if isinstance(shown, str) else f"{_MARKS[shown.kind]} {shown.text}"
    half = _LONGEST_LINE // 2
    return f"    {line if len(line) <= _LONGEST_LINE else f'{line[:half]} ... {line[-half:]}'}"


def run_test(code: Code, test: Routine) -> Failure | None:
    director = Director(code)
    try:
        director.direct(test)
    except PlayError as error:
        return Failure(_minding_dice(error.diagnostics[0], director.script), director.history)
    try:
        director.conclude(test)
        # A test of one scene or rule may set up less than the panels count on.
        if code.program.root.story in director.marks:
            machine = recast(director, Machine)
            for name in panel_names(code):
                draw_panel(machine, name)
    except PlayError as error:
        return Failure(error.diagnostics[0], director.history)
    return None


def _minding_dice(found: Diagnostic, unrolled: tuple[int, ...]) -> Diagnostic:
    """The likeliest cause of a beginner's first failure."""
    if not unrolled or found.code != "test-failed":
        return found
    faces = ", ".join(map(str, unrolled[:_LAST_LINES]))
    advice = f"Not rolled yet: {faces}. `dice` goes before the `choose` that rolls them."
    return Diagnostic(
        found.code, span_of(found), found.message, f"{found.hint}\n{advice}".lstrip("\n")
    )
