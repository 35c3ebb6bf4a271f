"""The call stack, made of tuples that never change, so that forks share it.

A routine that may wait for the player is a set of blocks. A block is called as
`block(machine, frame, locals)` and returns the next step, or None when the game waits or ends.
A step is all that is left of a game to run: a block, its call's frame, and its locals.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from wutherwyld.check.symbols import BODY, Local, Routine
from wutherwyld.syntax import nodes

# A story's values: int, bool, str, None, Thing, EnumMember, Table, or a tuple of them.
# The checker has typed them, in a way that Python's types cannot follow.
Value = Any
NOT_CONSTANT = object()
# What `play` runs, in order.
STAGES = ("enter", BODY, "exit")
# Visits by thing, `[once]` marks by (option, self, *items) and `vary` counts by node.
# Kept sparsely, and replaced rather than changed, so that forks share it.
Marks = dict[Any, int]

Live = tuple[Value, ...]
Block = Callable[[Any, "Frame", Live], "Step | None"]
# The fields of a `Call`, as a bare tuple, which is four times quicker to make.
Frame = tuple["Step", int, Routine | None, Live, Live, Marks, int]
Step = tuple[Block, Frame, Live]
BACK, DEPTH = 0, 1  # in a frame
FRAME = 1  # in a step


class Call(NamedTuple):
    """One call or `play` in progress, and the state it began with, for a save to fall back on."""

    back: Step
    depth: int
    routine: Routine | None  # None for a `play`, whose one argument is the thing
    arguments: Live
    values: Live
    marks: Marks
    position: int  # of the dice


# What lies under the first call. Nothing returns from it.
GROUND: Call = tuple.__new__(Call, (None, 0, None, (), (), {}, 0))


class Site(NamedTuple):
    """A place where a routine can be waiting: at a menu, or for a call to return."""

    routine: Routine
    statement: nodes.Node  # or the branch being tested, or the option being paid for
    node: nodes.Node  # the menu, or what is being called
    live: tuple[Local, ...]
    block: Block


def stack(step: Step) -> Iterator[tuple[Block, Call, Live]]:
    """A step, then the step that each call under it will return to."""
    block, frame, live = step
    while frame is not GROUND:
        yield block, tuple.__new__(Call, frame), live
        block, frame, live = frame[0]
    yield block, GROUND, live
