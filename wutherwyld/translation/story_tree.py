"""A story's code outside its tests, with the way up from each node, and what it can show."""

from wutherwyld.check.builtins import Trait
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Enum, Shape, Symbol
from wutherwyld.check.tree import Tree
from wutherwyld.check.types import TEXT, TableType, Type, innermost
from wutherwyld.syntax import nodes


class StoryTree(Tree):
    def __init__(self, program: Program) -> None:
        self.program, originals = program, set(program.originals.values())
        used = (each for each in program.routines if each.final is each or each in originals)
        super().__init__(routine for routine in used if routine.role != "test")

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
