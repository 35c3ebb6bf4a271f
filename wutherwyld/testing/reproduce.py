"""Turns a fault found in random play into a short test, which is run to prove that it fails."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, span_of
from wutherwyld.runtime.game import Story
from wutherwyld.runtime.inside import linked_of
from wutherwyld.search.stepping import ENDLESS, MOST_CHOICES, fault_key
from wutherwyld.testing.random_play import FoundFault
from wutherwyld.testing.runner import Failure
from wutherwyld.testing.shrink import Route, routes
from wutherwyld.testing.writer import INDENT, Writer

_LONGEST_TITLE = 69


class Reproduction(NamedTuple):
    failure: Failure
    test: str  # empty if no test could be made to fail in the same way


def reproduce(story: Story, fault: FoundFault, encoding: str = "utf-8") -> Reproduction:
    """The test holds only characters that `encoding` has."""
    for route in routes(linked_of(story), fault):
        writer, found = Writer(story, encoding), route.diagnostic
        _write(writer, route)
        if reproduction := concluded(writer, found, len(route.choices), writer.story):
            return reproduction
    return Reproduction(Failure(fault.diagnostic), "")


def concluded(writer: Writer, found: Diagnostic, choices: int, played: str) -> Reproduction | None:
    """Finish a test that has played up to a fault. None unless it then fails in that way."""
    if found.code == ENDLESS:
        writer.add(
            f"for turn in 1..{MOST_CHOICES}:",
            f"{INDENT}if offers() != []:",
            f"{INDENT * 2}choose pick(1..len(offers()))",
            "expect offers() == []",
        )
    elif found.code == Code.NO_ENDING:
        writer.add("expect not ended(none)")
    elif choices < 2:
        writer.add(f"expect visits({played}) > 0")  # a test must check something
    with suppress(StoryError):
        failure = writer.failure()
        if failure and _is_same_fault(failure.diagnostic, found, writer.length):
            return Reproduction(Failure(found, failure.history), writer.block(_title(found)))
    return None


def _is_same_fault(replayed: Diagnostic, found: Diagnostic, last_line: int) -> bool:
    if found.code not in (ENDLESS, Code.NO_ENDING):
        return fault_key(replayed) == fault_key(found)
    if replayed.code == Code.TEST_FAILED:
        return replayed.line == last_line
    # So long a test may run out of steps before it gets to its last line.
    return found.code == ENDLESS and replayed.code == Code.STEP_LIMIT


def _title(found: Diagnostic) -> str:
    if found.code == ENDLESS:
        return "every game ends"
    if found.code == Code.NO_ENDING:
        return "every game has an ending"
    if found.code == Code.ALWAYS_BROKEN:
        line = span_of(found).source.line(found.line).strip()
        return line if len(line) <= _LONGEST_TITLE else f"{line[: _LONGEST_TITLE - 3]}..."
    return f"no {found.code} error at {Path(found.file).name}:{found.line}"


def _write(writer: Writer, route: Route) -> None:
    if route.seed:
        writer.seed(route.seed)
    writer.play()
    for machine, (option, dice) in zip(route.machines, route.choices, strict=True):
        if dice is not None and dice != machine.dice:
            writer.seed(dice)
        index = next(n for n, other in enumerate(machine.options) if other is option)
        if machine is route.machines[-1]:
            # The commonest mend is to stop offering the last option, and that must pass.
            writer.choose_if_offered(machine, index)
        else:
            writer.choose(machine, index, brief=True)
