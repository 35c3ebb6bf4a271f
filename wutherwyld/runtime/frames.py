"""The call stack, made of tuples that never change, so that forks share it.

A routine that may wait for the player is a set of blocks. A block is called as
`block(machine, frame, locals)` and returns the next step, or None when the game waits or ends.
A step is all that is left of a game to run: a block, its call's frame, and its locals.

The machine and generated code use bare tuples, which are four times quicker to make than named
ones. Everything else reads them by name, through `stack`.
"""

from collections.abc import Callable, Iterator
from typing import Any, Final, NamedTuple

from wutherwyld.compiled.story import BODY
from wutherwyld.runtime.symbols import Routine, Value

# What `play` runs, in order.
STAGES = ("enter", BODY, "exit")
# Visits by `Thing`, `[once]` marks by (option, self, *items), and counts by `Vary`.
# Kept sparsely, and replaced rather than changed, so that forks share it.
Marks = dict[Any, int]

Live = tuple[Value, ...]
Block = Callable[[Any, "Frame", Live], "Step | None"]
Frame = tuple["Step", int, Routine | None, Live, Live, Marks, int]  # the fields of a `Call`
Step = tuple[Block, Frame, Live]  # the fields of a `Waiting`
FRAME: Final = 1
BACK: Final = 0
DEPTH: Final = 1
ARGUMENTS: Final = 3


class Call(NamedTuple):
    """One call or `play` in progress, and the state it began with, for a save to fall back on."""

    back: Step
    depth: int
    routine: Routine | None  # None for a `play`, whose one argument is the thing
    arguments: Live
    values: Live
    marks: Marks
    position: int  # of the dice


class Waiting(NamedTuple):
    block: Block
    call: Call
    locals: Live


# What lies under the first call. Nothing returns from it.
GROUND: Call = tuple.__new__(Call, (None, 0, None, (), (), {}, 0))


def named(step: Step) -> Waiting:
    block, frame, live = step
    call = frame if frame is GROUND else tuple.__new__(Call, frame)
    return tuple.__new__(Waiting, (block, call, live))


def stack(step: Step) -> Iterator[Waiting]:
    """A step, then the step that each call under it will return to."""
    yield (waiting := named(step))
    while waiting.call is not GROUND:
        yield (waiting := named(waiting.call.back))
