"""Finds where in the story a fault happened, at no cost until one does.

In generated code a line number is an index into that routine's places, so Python's own
traceback says which expression failed and which formulas led to it.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from traceback import walk_tb

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.runtime.bodies import Body, Site
from wutherwyld.runtime.errors import CallPlace, Fault, PlayError
from wutherwyld.runtime.frames import Block, Step, stack
from wutherwyld.runtime.recursion import with_room

BODY_GLOBAL = "__body__"  # in generated code's globals
FIRST_BLOCK = "block0"
_LONGEST_CHAIN = 12


def too_deep() -> Fault:
    hint = "Something calls or plays itself. To repeat, use `while`; to move on, use `goto`."
    return Fault(Code.CALL_LIMIT, f"Calls are nested more than {limits.CALLS} deep.", hint)


def calls_in(error: BaseException) -> list[CallPlace]:
    """The story's part of an exception's traceback, innermost first."""
    found: list[tuple[Body, SourceRange]] = []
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
    return [_call_place(body, span) for body, span in reversed(found)]


def _call_place(body: Body, span: SourceRange) -> CallPlace:
    return CallPlace(body.routine.label, body.routine.role, span)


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
            calls.append(_call_place(site.body, site.span))
    span = calls[0].span if calls else fallback
    return with_calls(PlayError([Diagnostic(fault.code, span, fault.message, fault.hint)]), calls)


def calls_of(error: PlayError) -> tuple[CallPlace, ...]:
    return error._calls


def with_calls(error: PlayError, calls: Sequence[CallPlace]) -> PlayError:
    """The same error, with this chain of calls in its hint."""
    (found,) = error.diagnostics
    advice = found.hint if error._advice is None else error._advice
    hint = "\n".join(filter(None, [advice, *_chain(calls)]))
    other = PlayError([Diagnostic(found.code, span_of(found), found.message, hint)])
    other._advice, other._calls = advice, tuple(calls)
    return other


def _chain(calls: Sequence[CallPlace]) -> list[str]:
    lines = []
    for line, run in groupby(f"  in {call.label}, at {call.span}" for call in calls):
        times = sum(1 for _ in run)
        lines.append(line if times == 1 else f"{line} ({times} times)")
    if len(lines) > _LONGEST_CHAIN:
        lines[_LONGEST_CHAIN - 4 : -3] = ["  ..."]
    return lines
