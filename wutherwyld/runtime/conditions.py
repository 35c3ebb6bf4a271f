"""Shows the values in a condition, to explain why it did not hold."""

from collections.abc import Sequence
from contextlib import suppress

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.runtime.bodies import Probe
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Routine, Value
from wutherwyld.runtime.wording import as_code

_MOST_VALUES, _LONGEST_VALUE = 12, 200


def probed(machine: Machine, probe: Probe, number: int, given: Sequence[Value]) -> Value:
    """One of a probe's values, given its locals. Raises PlayError."""
    function = machine.story.probes[probe][number]
    return machine.peek(probe.span, lambda: function(machine, 1, *given))


def values_in(machine: Machine, condition: Probe, given: Sequence[Value]) -> list[str]:
    """A line such as "  health is 3" for each value that a reader would ask about."""
    lines: dict[str, str] = {}
    for number, (place, _) in enumerate(condition.declared["values"]):
        span = condition.body.span(place)
        with suppress(PlayError):  # short-circuiting may have guarded it
            words = as_code(machine.within_limits(span, probed(machine, condition, number, given)))
            cut = words if len(words) <= _LONGEST_VALUE else f"{words[:_LONGEST_VALUE]}..."
            lines[span.text] = f"  {span.text} is {cut}"
    return list(lines.values())[:_MOST_VALUES]


def broken_always(machine: Machine, always: Routine) -> Diagnostic:
    values = "\n".join(values_in(machine, Probe(machine.story.bodies[always], 0), ()))
    return Diagnostic(Code.ALWAYS_BROKEN, always.span, "This `always` does not hold.", values)
