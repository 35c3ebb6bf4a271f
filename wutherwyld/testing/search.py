"""What searching needs to know of a machine: where it stands, and what it cost to get there."""

from collections.abc import Hashable

from wutherwyld import limits
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.machine import Machine
from wutherwyld.testing.stepping import key_of

_A_CHOICE = 20  # the cost of a fork in the story's own steps, besides copying its values


def state_key(machine: Machine) -> Hashable:
    """Equal for games at one question, with the same values and the same on offer."""
    places, step = [], machine.question
    while step:
        block, frame, live = step
        places.append((block, live))
        step = frame[0]  # None, under the first call
    return tuple(places), tuple(machine.values), tuple(map(key_of, machine.options)), machine.ending


def work_of(machine: Machine) -> int:
    """The cost of the choice that led here, in steps."""
    return _A_CHOICE + len(machine.values) // 3 + limits.STEPS - machine.steps


def work_of_fault(error: PlayError) -> int:
    return limits.STEPS if error.diagnostics[0].code.endswith("-limit") else 10 * _A_CHOICE
