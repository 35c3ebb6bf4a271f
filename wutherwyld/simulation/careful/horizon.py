"""How far an option is followed before its result is judged.

Stopping at the next question would often judge a deed half done: the dice thrown and not yet
read, or a tool picked and not its target. So play goes on to the end of the option's block, or
of the block that the whole menu is asked in. It stops early at the same menu again, and at a
scene that chance has led to: one sample of what chance might bring says next to nothing.
"""

from collections.abc import Container
from typing import NamedTuple

from wutherwyld.check.program import Program
from wutherwyld.runtime.events import Option, node_of
from wutherwyld.runtime.frames import GROUND, Block, Call, Frame
from wutherwyld.runtime.machine import Machine
from wutherwyld.syntax import nodes

# For each statement, the options that it is written inside, innermost first.
Nesting = dict[nodes.Node, tuple[nodes.Option, ...]]


def nesting_of(program: Program) -> Nesting:
    nesting: Nesting = {}
    pending: list[tuple[nodes.Node, tuple[nodes.Option, ...]]] = [
        (statement, ()) for routine in program.routines for statement in routine.body
    ]
    while pending:
        node, around = pending.pop()
        if isinstance(node, nodes.Option):
            around = (node, *around)
        nesting[node] = around
        pending += ((c, around) for c in node.children() if not isinstance(c, nodes.Expression))
    return nesting


class Horizon(NamedTuple):
    nesting: Nesting
    asked: Block  # the menu being decided
    rolled: int  # how many dice had been, by then
    begun: tuple[Frame, ...]  # the calls already in progress
    frame: Frame
    option: nodes.Option  # whose block, in that call, is followed to its end

    @classmethod
    def of(
        cls, nesting: Nesting, recent: Container[nodes.Option], game: Machine, option: Option
    ) -> "Horizon":
        """An option that was not `recent`ly taken is no deed in hand: it may hold a whole game."""
        assert game.question is not None
        steps = [game.question]
        while steps[-1][1] is not GROUND:
            steps.append(steps[-1][1][0])
        start = nesting, game.question[0], game.position, tuple(frame for _, frame, _ in steps)
        for block, frame, _ in steps:
            site = game.code.sites.get(block)
            if site and (around := nesting.get(site.statement)) and around[0] in recent:
                return cls(*start, frame, around[0])
        return cls(*start, game.question[1], node_of(option))

    def is_passed(self, game: Machine) -> bool:
        assert game.question is not None
        block, frame, _ = game.question
        if block is self.asked:
            return True
        while frame is not self.frame:
            if frame is GROUND or self._came_by_chance(frame):
                return True
            block, frame, _ = frame[0]
        site = game.code.sites.get(block)
        return not site or self.option not in self.nesting.get(site.statement, ())

    def _came_by_chance(self, frame: Frame) -> bool:
        call = Call(*frame)
        if call.routine or call.position <= self.rolled:
            return False
        return not any(frame is begun for begun in self.begun)
