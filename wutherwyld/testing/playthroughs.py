"""Tests whose whole text is recorded, and must stay the same.

They are the tests of a file in a folder named `playthroughs`. The recording is the `.txt` file
beside it: for each test a line `== TITLE`, and then all that it showed, offered and chose.
"""

import re
from collections.abc import Sequence
from difflib import unified_diff
from itertools import islice
from pathlib import Path

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.diagnostics.printable import printable
from wutherwyld.project.outputs import SealedOutput, Written, without_seal
from wutherwyld.runtime.events import Option, OptionsWithLocked
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.scripted import ScriptedMachine
from wutherwyld.runtime.symbols import Routine
from wutherwyld.testing.runner import Failure, as_line, run_on

_HEADING = "== "
_MOST_DIFF_LINES = 30
_FILE = SealedOutput("test --update", "-- {}", re.compile(_HEADING.encode()))

# Each test's lines, by its title.
Recording = dict[str, list[str]]


def recording_file(test: Routine) -> Path | None:
    """Where a test's text is kept, if it is a playthrough."""
    path = Path(test.span.source.path)
    return path.with_suffix(".txt") if path.absolute().parent.name == "playthroughs" else None


class _Transcriber(ScriptedMachine):
    # What was on offer at each choice, by the choice's index in `history`.
    offers_at: dict[int, Sequence[Option]]

    def _pick(self, option: Option) -> None:
        self.offers_at[len(self._earlier) + len(self.events)] = self.options
        super()._pick(option)


def play_through(story: LinkedStory, test: Routine) -> list[str] | Failure:
    """A test's lines of text, if it passes."""
    machine = _Transcriber.of(Machine(story))
    machine.offers_at, machine.has_checked = {}, True  # the recording is its check
    if failure := run_on(machine, test):
        return failure
    lines: list[str] = []
    for number, shown in enumerate(machine.history):
        lines += [*_offers(machine.offers_at.get(number, ())), as_line(shown)]
    return [printable(line).rstrip() for line in (*lines, *_offers(machine.options))]


def _offers(options: Sequence[Option]) -> list[str]:
    lines = [f"  - {o.label} ({o.price})" if o.price else f"  - {o.label}" for o in options]
    for locked in reversed(options.locked) if isinstance(options, OptionsWithLocked) else ():
        lines.insert(locked.after, f"  - {locked.label} (locked: {locked.reason})")
    return lines


def difference(test: Routine, file: Path, recorded: list[str], lines: list[str]) -> Failure | None:
    if lines == recorded:
        return None
    diff = islice(unified_diff(recorded, lines, lineterm="", n=1), 2, 2 + _MOST_DIFF_LINES)
    hint = "\n".join([*diff, "If the new text is right, run `wutherwyld test` with --update."])
    message = f"This does not play as {file.name} records."
    return Failure(Diagnostic(Code.TEST_FAILED, test.span, message, hint))


def read(file: Path) -> Recording:
    recording: Recording = {}
    lines: list[str] = []
    for line in without_seal(file.read_bytes()).decode(errors="replace").split("\n"):
        if line.startswith(_HEADING):
            lines = recording[line.removeprefix(_HEADING).strip()] = []
        elif line.strip():
            lines.append(line.rstrip())
    return recording


def write(file: Path, recording: Recording) -> Written:
    """Raises Error."""
    sections = ("\n".join([_HEADING + title, *lines, ""]) for title, lines in recording.items())
    return _FILE.write(file, "\n".join(sections).encode())
