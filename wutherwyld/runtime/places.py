"""Finds where in the story a fault happened, at no cost until one does.

In built code a line number is an index into that routine's list of spans, so Python's own
traceback says which expression failed and which formulas led to it.
"""

from collections.abc import Mapping
from itertools import groupby
from traceback import walk_tb
from typing import NamedTuple

from wutherwyld import limits
from wutherwyld.check.symbols import Routine
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.diagnostics.source import Span
from wutherwyld.runtime.errors import Fault, PlayError
from wutherwyld.runtime.frames import Block, Site, Step, stack

ORIGIN = "__origin__"  # in built code's globals: (routine, spans)
_LONGEST_CHAIN = 12


class Place(NamedTuple):
    routine: Routine
    span: Span


def too_deep() -> Fault:
    hint = "Something calls or plays itself with no way out; to repeat, use `while`."
    return Fault("call-limit", f"Calls are nested more than {limits.CALLS} deep.", hint)


def places_in(error: BaseException) -> list[Place]:
    """The story's part of an exception's traceback, innermost first."""
    places: list[Place] = []
    for frame, line in walk_tb(error.__traceback__):
        if origin := frame.f_globals.get(ORIGIN):
            routine, spans = origin
            # Only a first block is a call. Later ones, and comprehensions, are parts of it.
            inner = frame.f_code.co_name != "block0"
            if places and inner and places[-1].routine is routine:
                places.pop()
            places.append(Place(routine, spans[line - 1]))
    return places[::-1]


def located(
    error: Fault | RecursionError, step: Step | None, sites: Mapping[Block, Site], fallback: Span
) -> PlayError:
    """The error to raise for a fault that happened while running `step`."""
    fault = error if isinstance(error, Fault) else too_deep()
    places = places_in(error)
    for block, _, _ in list(stack(step))[1:] if step else ():
        if site := sites.get(block):
            places.append(Place(site.routine, site.node.span))
    hint = "\n".join(filter(None, [fault.hint, *_chain(places)]))
    span = places[0].span if places else fallback
    return PlayError([Diagnostic(fault.code, span, fault.message, hint)])


def _chain(places: list[Place]) -> list[str]:
    lines = []
    for line, run in groupby(f"  in {place.routine.label}, at {place.span}" for place in places):
        times = sum(1 for _ in run)
        lines.append(line if times == 1 else f"{line} ({times} times)")
    if len(lines) > _LONGEST_CHAIN:
        lines[_LONGEST_CHAIN - 4 : -3] = ["  ..."]
    return lines
