"""Reads the values of a branch as books print them: `1-2`, `96-00` and `00`."""

import re

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Mistake
from wutherwyld.syntax import nodes
from wutherwyld.syntax.scan import PRINTED_RANGE

_BELOW_ZERO = re.compile(r"(-[0-9]+)-(-?[0-9]+)")


def as_printed(value: nodes.Expression) -> nodes.Expression:
    """Raises Mistake."""
    span = value.span
    if span.text == "00":  # a d100 has one or the other
        return nodes.ListOf(span, [nodes.Constant(span, 0), nodes.Constant(span, 100)])
    if ends := _BELOW_ZERO.fullmatch(span.text):
        message = "A range with a hyphen has no number below 0."
        raise Mistake(Code.SYNTAX, span.start, span.end, message, f"Write `{ends[1]}..{ends[2]}`.")
    is_printed = PRINTED_RANGE.fullmatch(span.text)
    if not is_printed and not isinstance(value, nodes.Range):
        return value
    low, high = value.children()
    assert isinstance(low, nodes.Expression)
    assert isinstance(high, nodes.Expression)
    if high.span.text == "00":
        high = nodes.Constant(high.span, 100)
    if is_printed and isinstance(low, nodes.Constant) and isinstance(high, nodes.Constant):
        first, last = low.value or 0, high.value or 0
        if first > last:
            # A d10 prints its 10 as 0.
            meant = f"{first}-10" if last == 0 and first <= 10 else f"{last}-{first}"
            hint = f"Write `{meant}`, or `{first} - {last}` to subtract."
            message = "A range starts with its lower number."
            raise Mistake(Code.SYNTAX, span.start, span.end, message, hint)
    return nodes.Range(span, low, high)
