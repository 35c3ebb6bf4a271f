"""How far an option is followed before its result is judged.

Stopping at the next question would often judge a deed half done: the dice thrown and not yet
read, or a tool picked and not its target. So play goes on to the end of the option's block, or
of the block that the whole menu is asked in. It stops early at the same menu again, and at a
scene that chance has led to: one sample of what chance might bring says next to nothing.
"""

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
    begun: tuple[Frame, ...]  # the things already in play
    call: Frame
    option: nodes.Option  # whose block, in that call, is followed to its end

    @classmethod
    def of(cls, nesting: Nesting, machine: Machine, option: Option) -> "Horizon":
        assert machine.question is not None
        asked, own, _ = machine.question
        steps = [machine.question]
        while steps[-1][1] is not GROUND:
            steps.append(Call(*steps[-1][1]).back)
        begun = tuple(call for _, call, _ in steps if Call(*call).routine is None)
        for block, call, _ in steps:
            site = machine.code.sites.get(block)
            if site and (around := nesting.get(site.statement)):
                return cls(nesting, asked, begun, call, around[0])
        return cls(nesting, asked, begun, own, node_of(option))

    def is_passed(self, machine: Machine) -> bool:
        assert machine.question is not None
        block, call, _ = machine.question
        if block is self.asked:
            return True
        while call is not self.call:
            if call is GROUND:
                return True
            # A call keeps the position that it began at: in imagined play, how many were rolled.
            back, _, routine, _, _, _, rolled = call
            if routine is None and rolled and not any(call is c for c in self.begun):
                return True
            block, call, _ = back
        site = machine.code.sites.get(block)
        return not site or self.option not in self.nesting.get(site.statement, ())
