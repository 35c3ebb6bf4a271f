"""SplitMix64: the same seed gives the same dice on every Python and platform."""

MASK = 2**64 - 1


def draw(state: int, sides: int) -> tuple[int, int]:
    """The next state, and a face from 1 to `sides`."""
    state = z = (state + 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & 0xFFFFFFFFFFFFFFFF
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & 0xFFFFFFFFFFFFFFFF
    return state, 1 + ((z ^ (z >> 31)) * sides >> 64)
