"""Builds assignments, each the shortest way that its variable allows."""

import ast

from wutherwyld.check.symbols import Local, Thing, Variable
from wutherwyld.check.types import INT, TEXT
from wutherwyld.runtime import operations, wording
from wutherwyld.runtime.compiler import python as py
from wutherwyld.runtime.compiler.expressions import ExpressionBuilder
from wutherwyld.syntax import nodes


class AssignmentBuilder(ExpressionBuilder):
    def assign(self, node: nodes.Assign) -> None:
        root = node.target
        places: list[nodes.Expression] = []
        while isinstance(root, nodes.Index):
            places.insert(0, root.place)
            root = root.owner
        owner = [root.owner] if isinstance(root, nodes.Dot) else []
        with self.scope():
            built = self.operands([*owner, *places, node.value])
            if len(built) > 1 or node.operator != "=":
                # The target is read last, so everything else is worked out first.
                built = [*map(self.settled, built)]
        *path, value = built[len(owner) :]
        symbol = self.program.referent(root)
        if isinstance(symbol, Local):
            value = self._changed(node, self.local(symbol), path, value)
            self.out.append(py.assign(self.name_of(symbol), value))
        else:
            cell = self.cell(root, built[0] if owner else None)
            self.put(node, root, cell, self._changed(node, self.held_in(root, cell), path, value))

    def _changed(
        self, node: nodes.Assign, whole: ast.expr, path: list[ast.expr], value: ast.expr
    ) -> ast.expr:
        """The new value of the whole variable."""
        if node.operator != "=":
            old = whole
            for place in path:
                old = self.use(node.target, operations.item_at, old, place)
            value = self._combined(node, old, value)
        if not path:
            return value
        places = py.tuple_of(path)
        return self.use(node.target, operations.replace, py.machine(), whole, places, value)

    def _combined(self, node: nodes.Assign, old: ast.expr, value: ast.expr) -> ast.expr:
        type_ = self.program.types[node.target]
        if type_ is INT:
            return self.calculate(node, old, node.operator[0], value)
        if type_ is TEXT:
            return self.use(node, wording.text, py.machine(), old, value)
        if node.operator == "-=":
            return self.use(node, operations.remove, py.machine(), old, value)
        more = value if node in self.program.joins else py.tuple_of([value])
        return self.use(node, operations.append, py.machine(), old, more)

    def variable(self, target: nodes.Expression) -> Variable:
        variable = self.program.referent(target)
        assert isinstance(variable, Variable)
        return variable

    def cell(self, target: nodes.Expression, owner: ast.expr | None) -> ast.expr:
        """The cell of a variable, or of a field of `owner`."""
        variable = self.variable(target)
        if owner is None:
            return self.constant(self.code.globals[variable])
        return self.at(target, py.subscript(self.constant(self.code.cell_of[variable.key]), owner))

    def _slot(self, target: nodes.Expression, cell: ast.expr) -> ast.expr:
        if isinstance(target, nodes.Dot):
            return py.attribute(cell, "slot")
        return py.literal(self.code.globals[self.variable(target)].slot)

    def held_in(self, target: nodes.Expression, cell: ast.expr) -> ast.expr:
        return py.subscript(py.machine("values"), self._slot(target, cell))

    def put(
        self, node: nodes.Node, target: nodes.Expression, cell: ast.expr, value: ast.expr
    ) -> None:
        family = self.variable(target).origin
        if self.routine.role == "test":
            self.do(self.method(node, "arrange", cell, value))
        elif family in self.code.handled and not self._is_direct(target):
            if self.code.is_stacked(family):
                self.wait(node, "assign", cell, value)
            else:
                self.do(self.method(node, "assign_now", self.depth, cell, value))
        elif family in self.code.titled:
            self.do(self.method(node, "store", self.depth, cell, value))
        else:
            self.out.append(py.set_item(py.machine("values"), self._slot(target, cell), value))

    def _is_direct(self, target: nodes.Expression) -> bool:
        """Whether this is a handler assigning to its own variable."""
        routine = self.routine
        if routine.role != "change" or routine.origin is not self.variable(target).origin:
            return False
        if not isinstance(target, nodes.Dot):
            return True
        owner = self.program.referent(target.owner)
        return owner is routine.self_ or (isinstance(owner, Thing) and owner is routine.owner)
