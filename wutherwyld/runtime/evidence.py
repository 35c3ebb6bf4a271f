"""Shows the values in a condition that did not hold."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial

from wutherwyld.check.functions import CHANCE, IN_TESTS
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Builtin, Local, Routine
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.runtime import operations
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.frames import NOT_CONSTANT, Value
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.wording import as_code
from wutherwyld.syntax import nodes

_MOST_VALUES, _LONGEST_VALUE = 12, 200


def broken_always(machine: Machine, always: Routine) -> Diagnostic:
    assert always.formula is not None
    values = "\n".join(values_in(machine, always.formula, always, {}))
    return Diagnostic("always-broken", always.span, "This `always` does not hold.", values)


def values_in(
    machine: Machine, test: nodes.Expression, within: Routine, live: Mapping[Local, Value]
) -> list[str]:
    """A line such as "  health is 3" for each value that a reader would ask about."""
    lines: dict[str, str] = {}
    for node in _of_interest(test, machine.code.program):
        if machine.code.constant(node) is NOT_CONSTANT and len(lines) < _MOST_VALUES:
            with suppress(PlayError):  # short-circuiting may have guarded it
                value = machine.evaluate(node, within, live)
                machine.peek(within, partial(operations.touch, machine, (value,)))
                words = as_code(value)
                cut = words if len(words) <= _LONGEST_VALUE else f"{words[:_LONGEST_VALUE]}..."
                lines[node.span.text] = f"  {node.span.text} is {cut}"
    return list(lines.values())


def _of_interest(node: nodes.Node, program: Program) -> Iterator[nodes.Expression]:
    named = nodes.Name | nodes.Dot | nodes.Index | nodes.Call | nodes.Comprehension
    if isinstance(node, named) and is_pure(node, program) and node in program.types:
        yield node
    if isinstance(node, nodes.Call):
        for argument in node.arguments:
            yield from _of_interest(argument.value, program)
    elif not isinstance(node, named):
        for child in node.children():
            yield from _of_interest(child, program)


def is_pure(expression: nodes.Expression, program: Program) -> bool:
    """Whether working this out again would change nothing."""
    for node in expression.walk():
        callee = program.referent(node) if isinstance(node, nodes.Call) else None
        if isinstance(node, nodes.Dice) or (isinstance(callee, Routine) and callee.role != "def"):
            return False
        if isinstance(callee, Builtin) and callee.name in CHANCE | IN_TESTS:
            return False
    return True
