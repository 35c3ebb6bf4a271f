"""Writes a failing game down as a `test` block, and proves the block by running it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wutherwyld.check.checker import check_snippet
from wutherwyld.check.symbols import Thing
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, span_of
from wutherwyld.diagnostics.printable import printable
from wutherwyld.emphasis import unmarked
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import ChoiceError, PlayError
from wutherwyld.runtime.events import Option, find_option, folded, node_of
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.wording import as_code
from wutherwyld.testing import games
from wutherwyld.testing.games import Move
from wutherwyld.testing.hunt import Catch
from wutherwyld.testing.shrink import Route, on_offer, routes
from wutherwyld.testing.suite import Failure, run_test

_INDENT = "    "
_HAS_ENDED = "offers() == []"


class Finding(NamedTuple):
    failure: Failure
    test: str  # empty if no test could be made to fail in the same way


def write_up(code: Code, catch: Catch) -> Finding:
    found = catch.diagnostic
    endless = found.code == games.ENDLESS
    for route in routes(code, catch):
        lines = list(_lines(code, route, endless))
        failure = _replay(code, lines)
        if failure and _shows(failure.diagnostic, found):
            shown = found if endless else _without_the_test(failure.diagnostic)
            block = [f"test {as_code(_title(found))}:", *(_INDENT + line for line in lines)]
            return Finding(Failure(shown, failure.history), "\n".join(block))
    return Finding(Failure(found, []), "")


def _shows(replayed: Diagnostic, found: Diagnostic) -> bool:
    if found.code == games.ENDLESS:
        # So long a test may run out of steps before it gets to its last line.
        return _HAS_ENDED in replayed.message or replayed.code == "step-limit"
    return games.fault_of(replayed) == games.fault_of(found)


def _replay(code: Code, lines: list[str]) -> Failure | None:
    try:
        return run_test(code, check_snippet(code.program, "\n".join(lines), statement=True))
    except StoryError:
        return None


def _without_the_test(found: Diagnostic) -> Diagnostic:
    """The chain of calls ends in a test that is in no file yet."""
    hint = re.sub(r"\n? *in test [^\n]*$", "", found.hint)
    return Diagnostic(found.code, span_of(found), found.message, hint)


def _title(found: Diagnostic) -> str:
    if found.code == games.ENDLESS:
        return "every game ends"
    if found.code == "always-broken":
        line = span_of(found).source.line(found.line).strip()
        return printable(line if len(line) < 70 else f"{line[:66]}...")
    return printable(f"no {found.code} error at {Path(found.file).name}:{found.line}")


def _lines(code: Code, route: Route, endless: bool) -> Iterator[str]:
    story = _naming(code, story_to_play(code))
    if route.seed:
        yield _seed(route.seed)
    yield f"play {story}"
    steps = list(_steps(code, route))
    for number, (machine, (option, dice)) in enumerate(steps, 1):
        if dice is not None and dice != machine.dice:
            yield _seed(dice)
        choice = _choosing(machine.options, option)
        if number < len(steps):
            yield f"choose {choice}"
        else:
            # The commonest mend is to stop offering the last option, and that must pass.
            yield f"if {_still_offered(machine.options, option, choice)}:"
            yield f"{_INDENT}choose {choice}"
    if endless:
        yield f"for turn in 1..{games.LONGEST}:"
        yield f"{_INDENT}if offers() != []:"
        yield f"{_INDENT * 2}choose pick(1..len(offers()))"
        yield f"expect {_HAS_ENDED}"
    elif len(steps) < 2:
        yield f"expect visits({story}) > 0"  # a test must check something


def _steps(code: Code, route: Route) -> Iterator[tuple[Machine, Move]]:
    with suppress(PlayError):
        machine = games.begin(code, route.seed)
        for move in route.moves:
            option = on_offer(machine, move.option)
            assert option is not None
            yield machine, Move(option, move.dice)
            machine = games.advance(machine, option, move.dice)


def _seed(state: int) -> str:
    """A story's integers are signed."""
    return f"seed {state if state < 2**63 else state - 2**64}"


def _naming(code: Code, story: Thing) -> str:
    """A story that is only used may have a private name, or a hidden one."""
    if code.program.root.find(story.name) is story:
        return story.name
    return f"every(story)[{code.every[code.program.builtin_kind('story')].index(story) + 1}]"


def _choosing(options: Sequence[Option], option: Option) -> str:
    """What `choose` needs to pick this option: its words if they will do, else its place."""
    place = next(n for n, other in enumerate(options) if other is option)
    for words in _wordings(option):
        with suppress(ChoiceError):
            if printable(words) == words and find_option(options, words) == place:
                return as_code(words)
    return str(place + 1)


def _wordings(option: Option) -> Iterator[str]:
    # A mend may change the values in a label, so the words before them are tried first.
    first, *rest = node_of(option).label.pieces or [""]
    if rest and isinstance(first, str) and not option._items:
        if len(opening := unmarked(first).rstrip(" :;,(")) > 2:
            yield opening
    yield option.label


def _still_offered(options: Sequence[Option], option: Option, choice: str) -> str:
    if choice.isdigit():
        return f"len(offers()) >= {len(options)}"
    # `offered` takes any label that holds the words, and `choose` might then find several.
    if sum(folded(choice[1:-1]) in folded(other.label) for other in options) > 1:
        return f"{as_code(option.label)} in offers()"
    return f"offered({choice})"
