"""What a search needs: a key for each state of a game, and the cost of each choice.

Searches are limited by this cost, in the story's own steps, and never by a clock. So they give
the same result on every machine.
"""

from collections.abc import Hashable

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.frames import stack
from wutherwyld.runtime.machine import Machine
from wutherwyld.search.stepping import key_of

# Reaching one of these limits takes about as long as using up the steps.
SLOW_FAULTS = frozenset({Code.STEP_LIMIT, Code.SHOWN_LIMIT, Code.LIST_LIMIT, Code.TEXT_LIMIT})
_FORK_COST = 20  # besides copying the values


def state_key(machine: Machine) -> Hashable:
    """Equal for games at the same question, with the same values and the same options."""
    calls = stack(machine.question) if machine.question else ()
    places = tuple([(block, live) for block, _, live in calls])
    return places, tuple(machine.values), tuple(map(key_of, machine.options)), machine.ending


def cost_of(machine: Machine) -> int:
    """The cost of forking this machine and running it to where it stands."""
    return _FORK_COST + len(machine.values) // 3 + limits.STEPS - machine.steps


def cost_of_fault(error: PlayError) -> int:
    return limits.STEPS if error.diagnostics[0].code in SLOW_FAULTS else 10 * _FORK_COST
