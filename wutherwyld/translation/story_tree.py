"""A story's code outside its tests, with the way up from each node, and what it can show."""

from collections.abc import Iterator

from wutherwyld.check.builtins import Trait
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Enum, Routine, Shape, Symbol
from wutherwyld.check.types import TEXT, TableType, Type, innermost
from wutherwyld.syntax import nodes


class StoryTree:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.routines: dict[nodes.Node, Routine] = {}
        self.parents: dict[nodes.Node, nodes.Node] = {}
        originals = set(program.originals.values())
        for routine in program.routines:
            if routine.role != "test" and (routine.final is routine or routine in originals):
                for top in [routine.formula] if routine.formula else routine.body:
                    for node in top.walk():
                        self.routines[node] = routine
                        self.parents.update((child, node) for child in node.children())

    def ancestors(self, node: nodes.Node) -> Iterator[nodes.Node]:
        while node in self.parents:
            yield (node := self.parents[node])

    def holds_text(self, node: nodes.Node) -> bool:
        type_ = self.program.types.get(node) if isinstance(node, nodes.Expression) else None
        return type_ is not None and innermost(type_)[0] in (TEXT, TableType(TEXT))

    def shown_by(self, node: nodes.Node) -> list[Type]:
        """The types of the values that a node turns into words."""
        if isinstance(node, nodes.Text):
            return [self.program.types[p] for p in node.pieces if not isinstance(p, str)]
        if isinstance(node, nodes.Call) and self.program.calls(node, Trait.PRINTS):
            return [self.program.types[node.arguments[0].value]]
        return []

    def symbols_of(self, type_: Type) -> list[Symbol]:
        """The things, tables or enum members that a value of a type can hold."""
        match inside := innermost(type_)[0]:
            case Enum():
                return [*inside.members]
            case Shape():
                return [thing for thing in self.program.things if thing.is_a(inside)]
            case TableType():
                return [table for table in self.program.tables if table.kind is inside.kind]
        return []
