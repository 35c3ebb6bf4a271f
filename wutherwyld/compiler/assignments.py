"""Lowers assignments, each the shortest way that its variable allows."""

from wutherwyld.check.symbols import Local, Thing
from wutherwyld.check.tree import split_target
from wutherwyld.check.types import INT, TEXT
from wutherwyld.compiled.instructions import Expression
from wutherwyld.compiler.blocks import DEPTH, NONE
from wutherwyld.compiler.expressions import ExpressionWriter
from wutherwyld.syntax import nodes


class AssignmentWriter:
    def __init__(self, expressions: ExpressionWriter) -> None:
        self.expressions, self.code = expressions, expressions.code
        self.program = expressions.program

    def assign(self, node: nodes.Assign) -> None:
        root, indexes = split_target(node.target)
        owner = [root.owner] if isinstance(root, nodes.Dot) else []
        with self.code.scope():
            lowered = self.expressions.operands([*owner, *indexes, node.value])
            if len(lowered) > 1 or node.operator != "=":
                # The target is read last, so everything else is worked out first.
                lowered = [*map(self.code.worked_out, lowered)]
        *path, value = lowered[len(owner) :]
        if (read := self.expressions.noting_reads(root, NONE)) is not NONE:
            self.code.do(read)
        symbol = self.program.referent(root)
        if isinstance(symbol, Local):
            self.code.set(symbol, self._changed(node, self.code.local(symbol), path, value))
        else:
            cell = self.expressions.cell(root, lowered[0] if owner else None)
            self.put(node, root, cell, self._changed(node, ("value", cell), path, value))

    def _changed(
        self, node: nodes.Assign, whole: Expression, path: list[Expression], value: Expression
    ) -> Expression:
        """The new value of the whole variable."""
        if node.operator != "=":
            old = whole
            for index in path:
                old = self.code.operation(node.target, "item_at", old, index)
            value = self._combined(node, old, value)
        if not path:
            return value
        return self.code.operation(node.target, "replace", whole, ("tuple", path), value)

    def _combined(self, node: nodes.Assign, old: Expression, value: Expression) -> Expression:
        type_ = self.program.types[node.target]
        if type_ is INT:
            return self.expressions.calculate(node, old, node.operator[0], value)
        if type_ is TEXT:
            return self.code.operation(node, "join_texts", old, value)
        if node.operator == "-=":
            return self.code.operation(node, "remove", old, value)
        more: Expression = value if node in self.program.joins else ("tuple", [value])
        return self.code.operation(node, "append", old, more)

    def put(
        self, node: nodes.Node, target: nodes.Expression, cell: Expression, value: Expression
    ) -> None:
        family = self.expressions.variable(target).origin
        if self.code.routine.role == "test":
            self.code.do(self.code.operation(node, "test_assign", cell, value))
        elif family in self.code.numbering.handled and not self._is_direct(target):
            if self.code.numbering.may_wait(family):
                self.code.wait(node, "assign", family, cell, value)
            else:
                self.code.do(self.code.operation(node, "assign_now", DEPTH, cell, value))
        elif family in self.code.numbering.titled:
            self.code.do(self.code.operation(node, "store", DEPTH, cell, value))
        else:
            self.code.out.append(("put", cell, value))

    def _is_direct(self, target: nodes.Expression) -> bool:
        """Whether this is a handler assigning to its own variable."""
        routine = self.code.routine
        if (
            routine.role != "change"
            or routine.origin is not self.expressions.variable(target).origin
        ):
            return False
        if not isinstance(target, nodes.Dot):
            return True
        owner = self.program.referent(target.owner)
        return owner is routine.self_ or (isinstance(owner, Thing) and owner is routine.owner)
