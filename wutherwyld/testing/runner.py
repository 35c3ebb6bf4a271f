"""Runs one `test` block."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, with_advice
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.render import render
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Event
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.scripted import ScriptedMachine
from wutherwyld.runtime.symbols import Routine
from wutherwyld.runtime.wording import as_code

_LAST_LINES, _LONGEST_LINE, _MOST_DICE_QUOTED = 10, 200, 10
_MARKS = {"heading": "#", "prose": ">", "note": "!", "change": "!", "line": "|", "question": "?"}


class Failure(NamedTuple):
    diagnostic: Diagnostic
    history: Sequence[Event | str] = ()  # what was shown; a choice is a plain string

    def __str__(self) -> str:
        lines = [render(self.diagnostic)]
        if self.history:
            lines += ["", "  The last lines of play:"]
            lines += [f"    {_shortened(as_line(each))}" for each in self.history[-_LAST_LINES:]]
        return printable("\n".join(lines))


def as_line(shown: Event | str) -> str:
    """An event or a choice, marked as it would be in a story."""
    if isinstance(shown, str):
        return f"* {shown}"
    if shown.file:
        return f"{shown.kind} {as_code(Path(shown.file).name)}, {as_code(shown.text)}"
    return f"{_MARKS[shown.kind]} {shown.text}"


def _shortened(line: str) -> str:
    half = _LONGEST_LINE // 2
    return line if len(line) <= _LONGEST_LINE else f"{line[:half]} ... {line[-half:]}"


def run_test(story: LinkedStory, test: Routine) -> Failure | None:
    return run_on(ScriptedMachine.of(Machine(story)), test)


def run_on(machine: ScriptedMachine, test: Routine) -> Failure | None:
    try:
        machine.run_script(test)
    except PlayError as error:
        return Failure(_with_dice_hint(error.diagnostics[0], machine.script), machine.history)
    try:
        machine.conclude(test)
        # A test of one scene or rule may set up less than the panels need.
        if machine.story.to_play in machine.marks:
            for name in machine.story.panels:
                machine.drawing(name)
    except PlayError as error:
        return Failure(error.diagnostics[0], machine.history)
    return None


def _with_dice_hint(found: Diagnostic, unrolled: tuple[int, ...]) -> Diagnostic:
    """Points out dice that were never rolled, since beginners often script them too late."""
    if not unrolled or found.code != Code.TEST_FAILED:
        return found
    faces = ", ".join(map(str, unrolled[:_MOST_DICE_QUOTED]))
    advice = f"Not rolled yet: {faces}. `dice` goes before the `choose` that rolls them."
    return with_advice(found, advice)
