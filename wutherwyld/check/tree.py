"""The way up from each node of some routines, and the way down an assignment's target."""

from collections.abc import Iterable, Iterator

from wutherwyld.check.symbols import Routine
from wutherwyld.syntax import nodes


class Tree:
    def __init__(self, routines: Iterable[Routine]) -> None:
        self.routines: dict[nodes.Node, Routine] = {}  # of every node, each before its children
        self.parents: dict[nodes.Node, nodes.Node] = {}  # of all but a routine's top nodes
        self.add(routines)

    def add(self, routines: Iterable[Routine]) -> None:
        for routine in routines:
            pending = routine.code[::-1]
            while pending:
                self.routines[node := pending.pop()] = routine
                for child in reversed(node.children()):
                    self.parents[child] = node
                    pending.append(child)

    def ancestors(self, node: nodes.Node) -> Iterator[nodes.Node]:
        while node in self.parents:
            yield (node := self.parents[node])


def split_target(target: nodes.Expression) -> tuple[nodes.Expression, list[nodes.Expression]]:
    """The variable that an assignment changes, and the indexes into it."""
    indexes: list[nodes.Expression] = []
    while isinstance(target, nodes.Index):
        indexes.insert(0, target.place)
        target = target.owner
    return target, indexes
