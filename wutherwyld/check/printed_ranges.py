"""Decides whether `1-2`, as a branch of a match, is a range or a subtraction.

It is a range if what is matched cannot be below 0. Only the routine's own lines are looked at,
so that no other story, and no change elsewhere, can alter what a branch means. One that looks like
a range, and is not, gets a warning.
"""

import re
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Routine, Symbol, Table
from wutherwyld.check.types import INT
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.syntax import nodes
from wutherwyld.syntax.scan import PRINTED_RANGE


class _Bounds(NamedTuple):
    """The least and the greatest that a number, or any item of a list, can be."""

    low: float
    high: float


_ANY, _COUNT, _PERCENTILE = _Bounds(-inf, inf), _Bounds(0, inf), _Bounds(1, 100)
_SPACED_RANGE = re.compile(r"([0-9]+)\s*-\s*([0-9]+)")


def resolve_ranges(program: Program, routine: Routine, matches: list[nodes.Match]) -> None:
    bounds: _RoutineBounds | None = None
    for match in matches:
        for value in (value for arm in match.arms for value in arm.values):
            if ends := _printed(value):
                bounds = bounds or _RoutineBounds(program, routine)
                _resolve(program, value, *ends, bounds.of(match.subject))


def _printed(value: nodes.Expression) -> tuple[str, str] | None:
    """The two ends of a value, if it is written as in a book, or nearly."""
    text = value.span.text
    if printed := PRINTED_RANGE.fullmatch(text) or _SPACED_RANGE.fullmatch(text):
        return printed[1], printed[2]
    if isinstance(value, nodes.Range) and value.high.span.text == "00":
        return (value.low.span.text, "00") if value.low.span.text.isdigit() else None
    return (text, text) if text == "00" else None


def _resolve(
    program: Program, value: nodes.Expression, first: str, last: str, subject: _Bounds
) -> None:
    low, high = (int(end.lstrip("0") or "0") for end in (first, last))
    subtracts = isinstance(value, nodes.Arithmetic)

    def warn(message: str, hint: str) -> None:
        # Given here and not by lint, so that `play` shows it too: the branch is otherwise
        # passed over with no sign.
        found = Diagnostic(Code.MISREAD_NUMBER, value.span, message, hint, "warning")
        program.diagnostics.append(found)

    # A d10 prints its 10 as 0.
    ends = sorted((low, 10 if (high, subject.high) == (0, 10) else high))
    either = f"Write `{ends[0]}..{ends[1]}` for a range, or `{low - high}` for that number."
    if subtracts and not PRINTED_RANGE.fullmatch(value.span.text):
        hint = f"Write `{low}..100`." if last == "00" else either
        warn("With a space beside it, this hyphen subtracts.", hint)
    elif last == "00" and subject == _PERCENTILE:
        program.branch_ranges[value] = range(low or 100, 101)
    elif last == "00":
        hint = f"Write `{low}..100`." if low else "Write `100` or `0`, whichever is meant."
        warn("Here 00 is 0. It is 100 only where what is matched is plainly a d100.", hint)
    elif subtracts and low >= high:
        warn("The lower number is not first, so this hyphen subtracts.", either)
    elif subtracts and subject.low < 0:
        warn("The value being matched could be below 0, so this hyphen subtracts.", either)
    elif subtracts:
        program.branch_ranges[value] = range(low, high + 1)


class _RoutineBounds:
    def __init__(self, program: Program, routine: Routine) -> None:
        self.program = program
        self.locals: dict[Symbol | None, _Bounds] = {}
        written = [node for statement in routine.body for node in statement.walk()]
        changes: dict[Symbol | None, list[nodes.Assign]] = {}
        for node in written:
            if isinstance(node, nodes.Assign):
                target = node.target
                while isinstance(target, nodes.Index):
                    target = target.owner
                changes.setdefault(program.referent(target), []).append(node)
        for node in written:
            if isinstance(node, nodes.Let | nodes.For | nodes.Each):
                local = program.meaning.get(node.name)
                first = self.of(node.value if isinstance(node, nodes.Let) else node.items)
                self.locals[local] = _union([first, *map(self._after, changes.get(local, ()))])

    def _after(self, change: nodes.Assign) -> _Bounds:
        value = self.of(change.value)
        if change.operator == "=":
            return value
        return _COUNT if change.operator == "+=" and value.low >= 0 else _ANY

    def of(self, node: nodes.Expression) -> _Bounds:
        match node:
            case nodes.Constant(value=int(value)):
                return _Bounds(value, value)
            case nodes.Dice():
                return _Bounds(node.low, node.high)
            case nodes.Name():
                if not isinstance(symbol := self.program.referent(node), Table):
                    return self.locals.get(symbol, _ANY)
                rows = (row.formula for _, row in symbol.formulas)
                return _union(self.of(r) if isinstance(r, nodes.Constant) else _ANY for r in rows)
            case nodes.Index():
                return self.of(node.owner)
            case nodes.Range():
                return _Bounds(self.of(node.low).low, self.of(node.high).high)
            case nodes.ListOf():
                return _union(map(self.of, node.items))
            case nodes.Conditional():
                return _union(map(self.of, (node.then, node.otherwise)))
            case nodes.Arithmetic() if self.program.types.get(node) is INT:
                found = self.of(node.operands[0])
                for operator, operand in zip(node.operators, node.operands[1:], strict=True):
                    found = _combined(found, operator, self.of(operand))
                return found
            case nodes.Call() if node.arguments:
                given = [self.of(argument.value) for argument in node.arguments]
                return _of_builtin(self.program.builtin_name(node), given)
        return _ANY


def _union(several: Iterable[_Bounds]) -> _Bounds:
    lows, highs = zip(*(list(several) or [_ANY]), strict=True)
    return _Bounds(min(lows), max(highs))


def _combined(left: _Bounds, operator: str, right: _Bounds) -> _Bounds:
    if operator == "+":
        return _Bounds(left.low + right.low, left.high + right.high)
    if operator == "-":
        return _Bounds(left.low - right.high, left.high - right.low)
    if right.low < 0 or (left.low < 0 and operator != "%"):
        return _ANY
    # Capped, since a long product would outgrow a float.
    return _Bounds(min(left.low * right.low, 2**63) if operator == "*" else 0, inf)


def _of_builtin(name: str | None, given: list[_Bounds]) -> _Bounds:
    match name:
        case "len" | "count" | "index" | "visits" | "abs":
            return _COUNT
        case "pool":
            return _Bounds(1, given[-1].high)
        case "sum":
            return _COUNT if given[0].low >= 0 else _ANY
        case "max":
            return _Bounds(max(each.low for each in given), max(each.high for each in given))
        case "min" | "pick" | "roll" | "shuffle" | "sorted":
            return _union(given)
    return _ANY
