"""Finds where in the story a fault happened, at no cost until one does.

In generated code a line number is an index into that routine's places, so Python's own
traceback says which expression failed and which formulas led to it.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from traceback import walk_tb

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, with_advice
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.runtime.bodies import Body, Site
from wutherwyld.runtime.errors import Fault, PlayError
from wutherwyld.runtime.frames import Block, Step, stack
from wutherwyld.runtime.recursion import with_room

BODY_GLOBAL = "__body__"  # in generated code's globals
FIRST_BLOCK = "block0"
_LONGEST_CHAIN = 12

CallPlace = tuple[Body, SourceRange]  # a routine, and how far it had got


def too_deep() -> Fault:
    hint = "Something calls or plays itself. To repeat, use `while`; to move on, use `goto`."
    return Fault(Code.CALL_LIMIT, f"Calls are nested more than {limits.CALLS} deep.", hint)


def calls_in(error: BaseException) -> list[CallPlace]:
    """The story's part of an exception's traceback, innermost first."""
    found: list[CallPlace] = []
    caller: Mapping[str, object] = {}
    for frame, line in walk_tb(error.__traceback__):
        if body := frame.f_globals.get(BODY_GLOBAL):
            # Only a first block is a call. Later ones, and comprehensions, are parts of it.
            if found and frame.f_code.co_name != FIRST_BLOCK and found[-1][0] is body:
                found.pop()
            found.append((body, body.span(line - 1)))
        elif frame.f_code is with_room.__code__ and BODY_GLOBAL in caller:
            found.pop()  # that call started again
        caller = frame.f_globals
    return found[::-1]


def located(
    error: Fault | RecursionError,
    step: Step | None,
    sites: Mapping[Block, Site],
    fallback: SourceRange,
) -> PlayError:
    """The error to raise for a fault that happened while running `step`."""
    fault = error if isinstance(error, Fault) else too_deep()
    calls = calls_in(error)
    for waiting in list(stack(step))[1:] if step else ():
        if site := sites.get(waiting.block):
            calls.append((site.body, site.span))
    found = Diagnostic(fault.code, calls[0][1] if calls else fallback, fault.message, fault.hint)
    return PlayError([with_advice(found, chain(calls))])


def chain(calls: Sequence[CallPlace]) -> str:
    lines = []
    for line, run in groupby(f"  in {body.routine.label}, at {span}" for body, span in calls):
        times = sum(1 for _ in run)
        lines.append(line if times == 1 else f"{line} ({times} times)")
    if len(lines) > _LONGEST_CHAIN:
        lines[_LONGEST_CHAIN - 4 : -3] = ["  ..."]
    return "\n".join(lines)
