"""Turns a fault found in random play into a short test, which is run to prove that it fails."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, span_of
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.machine import Machine
from wutherwyld.testing import stepping
from wutherwyld.testing.random_play import FoundFault
from wutherwyld.testing.runner import Failure
from wutherwyld.testing.shrink import Route, on_offer, routes
from wutherwyld.testing.writer import INDENT, Writer

_HAS_ENDED = "offers() == []"


class Reproduction(NamedTuple):
    failure: Failure
    test: str  # empty if no test could be made to fail in the same way


def reproduce(code: Code, fault: FoundFault, encoding: str = "utf-8") -> Reproduction:
    """The test holds only characters that `encoding` has."""
    found = fault.diagnostic
    endless = found.code == stepping.ENDLESS
    for route in routes(code, fault):
        writer = Writer(code, encoding)
        _write(writer, code, route, endless)
        with suppress(StoryError):
            failure = writer.failure()
            if failure and _shows(failure.diagnostic, found):
                shown = found if endless else _without_the_test(failure.diagnostic)
                return Reproduction(Failure(shown, failure.history), writer.block(_title(found)))
    return Reproduction(Failure(found, []), "")


def _shows(replayed: Diagnostic, found: Diagnostic) -> bool:
    if found.code == stepping.ENDLESS:
        # So long a test may run out of steps before it gets to its last line.
        return _HAS_ENDED in replayed.message or replayed.code == "step-limit"
    return stepping.fault_of(replayed) == stepping.fault_of(found)


def _without_the_test(found: Diagnostic) -> Diagnostic:
    """The chain of calls ends in a test that is in no file yet."""
    hint = re.sub(r"\n? *in test [^\n]*$", "", found.hint)
    return Diagnostic(found.code, span_of(found), found.message, hint)


def _title(found: Diagnostic) -> str:
    if found.code == stepping.ENDLESS:
        return "every game ends"
    if found.code == "always-broken":
        line = span_of(found).source.line(found.line).strip()
        return line if len(line) < 70 else f"{line[:66]}..."
    return f"no {found.code} error at {Path(found.file).name}:{found.line}"


def _write(writer: Writer, code: Code, route: Route, endless: bool) -> None:
    if route.seed:
        writer.seed(route.seed)
    writer.play()
    steps = list(_replay(code, route))
    for number, (machine, index, dice) in enumerate(steps, 1):
        if dice is not None and dice != machine.dice:
            writer.seed(dice)
        if number < len(steps):
            writer.choose(machine, index, brief=True)
        else:
            # The commonest mend is to stop offering the last option, and that must pass.
            writer.choose_if_offered(machine, index)
    if endless:
        writer.add(
            f"for turn in 1..{stepping.LONGEST}:",
            f"{INDENT}if offers() != []:",
            f"{INDENT * 2}choose pick(1..len(offers()))",
            f"expect {_HAS_ENDED}",
        )
    elif len(steps) < 2:
        writer.add(f"expect visits({writer.story}) > 0")  # a test must check something


def _replay(code: Code, route: Route) -> Iterator[tuple[Machine, int, int | None]]:
    """For each choice: the game before it, the option's index, and the dice to roll from."""
    with suppress(PlayError):
        machine = stepping.begin(code, route.seed)
        for move in route.moves:
            option = on_offer(machine, move.option)
            assert option is not None
            index = next(n for n, other in enumerate(machine.options) if other is option)
            yield machine, index, move.dice
            machine = stepping.advance(machine, option, move.dice)
