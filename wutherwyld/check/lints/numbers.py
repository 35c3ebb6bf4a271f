"""Numbers and dice that mean something else in Wyld than in a book or another language."""

import re
from bisect import bisect_right

from wutherwyld.check.lints.context import Context
from wutherwyld.check.types import ListType
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.syntax import nodes

_GROUPED = re.compile(r"(?<![\w.])[0-9]{1,3}(?:,[0-9]{3})+\b")
# Each starts with a plain character, which makes a search of a whole file quick.
_MAY_BE_GROUPED = re.compile(r",[0-9]{3}")
_MAY_BE_D66 = re.compile("66(?<=[dD]66)")
_SPACED_RANGE = re.compile(r"([0-9]+)\s*-\s*([0-9]+)")
_TENS_AND_UNITS = {66: "d6 * 10 + d6", 666: "d6 * 100 + d6 * 10 + d6"}


def grouped_numbers(code: str) -> list[re.Match[str]]:
    """Each `1,000` in some code, unless the code is a list written with no spaces: `[1,200]`."""
    is_spaced = re.search(r",\s", code) is not None
    return [
        match
        for match in _GROUPED.finditer(code)
        if ",0" in match[0] or (is_spaced and code[match.start() - 1] != ",")
    ]


def warn_of_numbers(context: Context) -> None:
    for routine in context.own_routines:
        for index in context.usage[routine].indexes:
            _counted_from_zero(context, index)
        for line in context.usage[routine].statements:
            if isinstance(line, nodes.Match):
                _spaced_ranges(context, line)
    for file in context.root.files:
        for declaration in _declarations_with(_MAY_BE_GROUPED, file):
            _thousands(context, declaration)
        for declaration in _declarations_with(_MAY_BE_D66, file):
            _tens_and_units(context, declaration)


def _declarations_with(pattern: re.Pattern[str], file: nodes.File) -> list[nodes.Node]:
    """The declarations whose text holds a pattern. Walking all the rest would slow lint."""
    starts = [declaration.span.start for declaration in file.declarations]
    places = {bisect_right(starts, found.start()) for found in pattern.finditer(file.source.text)}
    return [file.declarations[place - 1] for place in sorted(places) if place]


def _thousands(context: Context, declaration: nodes.Node) -> None:
    for node in declaration.walk():
        parts = (c.value if isinstance(c, nodes.Argument) else c for c in node.children())
        ends = {p.span.end for p in parts if isinstance(p, nodes.Constant | nodes.Rows)}
        for match in grouped_numbers(node.span.text) if len(ends) > 1 else ():
            start, end = (node.span.start + at for at in match.span())
            if end in ends:
                apart = " and ".join(str(int(group)) for group in match[0].split(","))
                message = f"A comma separates values, so this is {apart}."
                hint = f"Write `{match[0].replace(',', '')}`, or put a space after the comma."
                span = SourceRange(node.span.source, start, end)
                context.warn(Code.MISREAD_NUMBER, span, message, hint)


def _tens_and_units(context: Context, declaration: nodes.Node) -> None:
    for dice in declaration.walk():
        if isinstance(dice, nodes.Dice) and dice.sides in _TENS_AND_UNITS:
            message = f"This die has {dice.sides} sides, numbered from 1."
            hint = f"For six-sided dice read as digits, write `{_TENS_AND_UNITS[dice.sides]}`."
            # Even beside an error: it is the likely cause of the gaps in a table.
            context.found.append(
                Diagnostic(Code.MISREAD_NUMBER, dice.span, message, hint, "warning")
            )


def _spaced_ranges(context: Context, match: nodes.Match) -> None:
    for value in (value for arm in match.arms for value in arm.values):
        if isinstance(value, nodes.Arithmetic) and (r := _SPACED_RANGE.fullmatch(value.span.text)):
            message = "With a space beside it, this hyphen subtracts."
            hint = f"For a range, write `{r[1]}-{r[2]}`."
            context.warn(Code.MISREAD_NUMBER, value.span, message, hint)


def _counted_from_zero(context: Context, index: nodes.Index) -> None:
    if isinstance(index.place, nodes.Constant) and (index.place.value or 0) < 1:
        if isinstance(context.program.types.get(index.owner), ListType):
            items = index.owner.span.text
            hint = f"The first is `{items}[1]`, and the last is `{items}[len({items})]`."
            message = "Lists are counted from 1, so this would stop the game with an error."
            context.warn(Code.COUNTED_FROM_ZERO, index.place.span, message, hint)
