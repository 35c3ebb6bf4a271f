"""SplitMix64: the same seed gives the same dice on every Python and platform.

Its state only ever grows by one constant, so a state is a position in a single endless stream,
and a run of outputs can be worked out at once. Python does that several times faster than it
does them one by one: the run is packed into one long integer, a lane for each.
"""

from struct import Struct
from typing import NamedTuple

from wutherwyld.compiled.instructions import FUDGE

MASK = 2**64 - 1
RUN = 16

_GAMMA = 0x9E3779B97F4A7C15
_INVERSE = pow(_GAMMA, -1, 2**64)
# Lanes are 128 bits wide, so that a product never spills into the next.
_ONES = sum(1 << 128 * lane for lane in range(RUN))
_STEPS = sum((RUN - lane) * _GAMMA << 128 * lane for lane in range(RUN))
_LOW = MASK * _ONES
_unpack = Struct("<" + "Q8x" * RUN).unpack


class Rolled(NamedTuple):
    """Dice that were rolled `openly`, `after` so many events. Fudge dice have 0 `sides`."""

    sides: int
    faces: tuple[int, ...]
    after: int
    purpose: str = ""


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FUDGE else range(1, sides + 1)


def name_of(sides: int) -> str:
    return "dF" if sides == FUDGE else f"d{sides}"


def position_of(state: int) -> int:
    return state * _INVERSE & MASK


def state_at(position: int) -> int:
    return position * _GAMMA & MASK


def outputs(position: int) -> tuple[int, ...]:
    """The next RUN outputs, last first."""
    z = ((position * _GAMMA & MASK) * _ONES + _STEPS) & _LOW
    z = ((z ^ z >> 30) & _LOW) * 0xBF58476D1CE4E5B9 & _LOW
    z = ((z ^ z >> 27) & _LOW) * 0x94D049BB133111EB & _LOW
    return _unpack((z ^ z >> 31).to_bytes(16 * RUN, "little"))


def draw(state: int, sides: int) -> tuple[int, int]:
    """One draw by itself: the next state, and a face from 1 to `sides`."""
    state = z = (state + _GAMMA) & MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return state, 1 + ((z ^ z >> 31) * sides >> 64)
