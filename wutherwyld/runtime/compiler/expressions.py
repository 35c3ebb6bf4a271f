"""Builds expressions. One that calls a procedure may also write statements, and wait."""

import ast
from collections.abc import Sequence
from functools import partial

from wutherwyld.check.symbols import Builtin, Copies, Enum, Local, Routine, Shape, Thing, Variable
from wutherwyld.check.types import INT, TEXT, ListType, TableType
from wutherwyld.runtime import operations, wording
from wutherwyld.runtime.compiler import functions
from wutherwyld.runtime.compiler import python as py
from wutherwyld.runtime.compiler.blocks import HELD, Blocks
from wutherwyld.runtime.frames import NOT_CONSTANT
from wutherwyld.syntax import nodes

_COMPARISONS: dict[str, ast.cmpop] = {
    "==": ast.Eq(), "!=": ast.NotEq(), "in": ast.In(), "not in": ast.NotIn(),
    "<": ast.Lt(), "<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE(),
}  # fmt: skip
_EXACT: dict[str, ast.operator] = {"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult()}
_IDENTITIES: dict[str, ast.cmpop] = {"==": ast.Is(), "!=": ast.IsNot()}
_LONGEST_CHAIN = 3
_SMALL = 2**30 - 1  # Python compares numbers of one digit fastest


class ExpressionBuilder(Blocks):
    _generators = 0  # how many of Python's own enclose what is being built

    def value(self, node: nodes.Expression) -> ast.expr:
        """A whole expression, to be used before the next wait."""
        with self.scope():
            return self.expression(node)

    def waits(self, node: nodes.Node) -> bool:
        return self.stacked and any(map(self._is_stacked_call, node.walk()))

    def _is_stacked_call(self, node: nodes.Node) -> bool:
        callee = self.program.referent(node) if isinstance(node, nodes.Call) else None
        return isinstance(callee, Routine) and self.code.is_stacked(callee)

    def operands(self, operands: Sequence[nodes.Expression]) -> list[ast.expr]:
        """Expressions in order. Those before one that waits are worked out first, and held."""
        last = next((n for n in range(len(operands) - 1, 0, -1) if self.waits(operands[n])), 0)
        built = []
        for place, node in enumerate(operands):
            value = self.expression(node)
            if place < last and self.code.constant(node) is NOT_CONSTANT:
                value = self.bind(self.hidden(HELD, self.program.types[node]), value)
            built.append(value)
        return built

    def expression(self, node: nodes.Expression) -> ast.expr:
        if (constant := self.code.constant(node)) is not NOT_CONSTANT:
            return self.constant(constant)
        match node:
            case nodes.Name() | nodes.Dot():
                return self._read(node)
            case nodes.Call():
                callee = self.program.referent(node)
                if isinstance(callee, Builtin):
                    return functions.build(self, callee.name, node)
                return self.call(node)
            case nodes.Text():
                return self._text(node)
            case nodes.Comparison():
                return self._comparison(node)
            case nodes.Arithmetic():
                return self._arithmetic(node)
            case nodes.Logic():
                return self._logic(node)
            case nodes.Unary(operator="not"):
                return py.negated(self.expression(node.operand))
            case nodes.Unary():
                return self.calculate(node, py.literal(0), "-", self.expression(node.operand))
            case nodes.Conditional():
                return self._conditional(node)
            case nodes.Dice():
                return self._dice(node)
            case nodes.Index():
                owner, place = self.operands([node.owner, node.place])
                if isinstance(self.program.types[node.owner], TableType):
                    return self.use(node, operations.row, py.machine(), owner, place)
                return self.use(node, operations.item_at, owner, place)
            case nodes.ListOf():
                items = py.tuple_of(self.operands(node.items))
                return self.use(node, operations.made, py.machine(), items)
            case nodes.Range():
                ends = self.operands([node.low, node.high])
                return self.use(node, operations.span, py.machine(), *ends)
        assert isinstance(node, nodes.Comprehension)
        return self._comprehension(node)

    def _dice(self, node: nodes.Dice) -> ast.expr:
        sides = py.literal(node.sides)
        rolled = self.use(node, sum, self.method(node, "roll", py.literal(node.count), sides))
        if node.count > 2:
            return rolled
        # With nobody supplying faces, the commonest rolls go straight to the seed.
        die = self.method(node, "draw", sides)
        supplied = py.either([py.machine("script"), py.machine("roller")])
        return ast.IfExp(supplied, rolled, die if node.count == 1 else py.plus(die, die))

    def _read(self, node: nodes.Name | nodes.Dot) -> ast.expr:
        match symbol := self.program.referent(node):
            case Local():
                return self.local(symbol)
            case Copies():
                return self.constant(symbol.things)
            case Variable() if isinstance(node, nodes.Name):
                slot = py.literal(self.code.globals[symbol].slot)
            case Variable() if isinstance(node, nodes.Dot):
                if isinstance(thing := self.code.constant(node.owner), Thing):
                    slot = py.literal(self.code.fields[thing][symbol.key].slot)
                else:
                    slots = self.constant(self.code.slot_of[symbol.key])
                    slot = self.at(node, py.subscript(slots, self.expression(node.owner)))
            case _:
                return self.call(node)
        return py.subscript(py.machine("values"), slot)

    def call(self, node: nodes.Expression, *, for_value: bool = True) -> ast.expr:
        """A call of a formula, a procedure or a part, with brackets or without."""
        routine = self.program.referent(node)
        assert isinstance(routine, Routine)
        arguments = self._arguments(node)
        is_part = routine.owner is not None
        if self.routine.role == "test" and routine.formula is None:
            listed = py.tuple_of(arguments)
            return self.method(
                node, "perform", self.constant(routine), listed, py.literal(for_value)
            )
        if self.code.is_stacked(routine):
            callee = self.code.part_of[routine.key] if is_part else routine
            method = "call_part" if is_part else "call"
            self.wait(node, method, self.constant(callee), py.tuple_of(arguments))
            return self.scratch(py.machine("result")) if for_value else py.literal(None)
        if not is_part:
            return self.call_formula(node, routine, *arguments)
        own, deeper = self.constant(self.code.function_of[routine.key]), self._deeper()
        if isinstance(owner := arguments[0], ast.Name):
            return self.at(
                node, py.call(py.subscript(own, owner), py.machine(), deeper, *arguments)
            )
        return self.use(node, operations.dispatch, own, py.machine(), deeper, *arguments)

    def call_formula(self, node: nodes.Node, routine: Routine, *arguments: ast.expr) -> ast.expr:
        function = py.subscript(self.constant(self.code.functions), self.constant(routine))
        return self.at(node, py.call(function, py.machine(), self._deeper(), *arguments))

    def _deeper(self) -> ast.expr:
        return py.plus(self.depth, py.literal(1))

    def _arguments(self, node: nodes.Expression) -> list[ast.expr]:
        """What a call passes: the thing before the dot, if any, then one for each parameter."""
        callee = node.callee if isinstance(node, nodes.Call) else node
        owner = [callee.owner] if isinstance(callee, nodes.Dot) else []
        given = (
            [argument.value for argument in node.arguments] if isinstance(node, nodes.Call) else []
        )
        wanted = [*owner, *self.program.arguments[node]]
        built: dict[nodes.Expression | Routine, ast.expr] = {}
        built.update(zip([*owner, *given], self.operands([*owner, *given]), strict=True))
        for default in wanted:
            if isinstance(default, Routine):
                constant = self.code.constants[default]
                known = constant is not NOT_CONSTANT
                built[default] = (
                    self.constant(constant) if known else self.call_formula(node, default)
                )
        if list(built) == wanted or all(map(py.is_plain, built.values())):
            return [built[argument] for argument in wanted]
        order = self.constant(tuple(map(list(built).index, wanted)))
        return [py.starred(self.use(node, operations.reordered, order, *built.values()))]

    def _text(self, node: nodes.Text) -> ast.expr:
        types = self.program.types
        if all(isinstance(piece, str) or types[piece] is INT for piece in node.pieces):
            return ast.JoinedStr(
                [
                    py.literal(p) if isinstance(p, str) else ast.FormattedValue(self.value(p), -1)
                    for p in node.pieces
                ]
            )
        return self.use(node, wording.text, py.machine(), *map(self._piece, node.pieces))

    def _piece(self, piece: str | nodes.Expression) -> ast.expr:
        if isinstance(piece, str):
            return py.literal(piece)
        value, type_ = self.value(piece), self.program.types[piece]
        if type_ is INT:
            return self.use(piece, str, value)
        return (
            value
            if type_ is TEXT
            else self.use(piece, wording.show, py.machine(), self.depth, value)
        )

    def _comparison(self, node: nodes.Comparison) -> ast.expr:
        operator = self.comparator(node.operator, node.left, node.right)
        if isinstance(node.right, nodes.Range) and "in" in node.operator:
            left, low, high = self.operands([node.left, node.right.low, node.right.high])
            return py.compare(left, operator, self.between(node, low, high))
        left, right = self.operands([node.left, node.right])
        return py.compare(left, operator, self.compared(node.right, right))

    def comparator(self, sign: str, *sides: nodes.Expression) -> ast.cmpop:
        # There is only one of each thing and enum member, and `is` is far quicker than `==`.
        if any(isinstance(self.program.types[side], Enum | Shape) for side in sides):
            return _IDENTITIES.get(sign, _COMPARISONS[sign])
        return _COMPARISONS[sign]

    def between(self, node: nodes.Node, low: ast.expr, high: ast.expr) -> ast.expr:
        """A range that is only tested, and so is never made into a list."""
        return self.use(node, range, low, py.plus(high, py.literal(1)))

    def compared(self, node: nodes.Expression, value: ast.expr) -> ast.expr:
        """A value about to be compared; for a list or a text, that costs steps."""
        type_ = self.program.types[node]
        if isinstance(type_, ListType):
            return self.use(node, operations.touch, py.machine(), value)
        if type_ is TEXT:
            return self.use(node, operations.read, py.machine(), value)
        return value

    def _arithmetic(self, node: nodes.Arithmetic) -> ast.expr:
        type_, operands = self.program.types[node], self.operands(node.operands)
        if type_ is not INT:
            join = wording.text if type_ is TEXT else operations.concatenate
            return self.use(node, join, py.machine(), *operands)
        if len(operands) > _LONGEST_CHAIN:
            return self.use(node, operations.fold, py.literal("".join(node.operators)), *operands)
        result = operands[0]
        for operator, operand in zip(node.operators, operands[1:], strict=True):
            result = self.calculate(node, result, operator, operand)
        return result

    def calculate(self, node: nodes.Node, left: ast.expr, sign: str, right: ast.expr) -> ast.expr:
        if sign not in _EXACT:
            divide = operations.divide if sign == "/" else operations.remainder
            return self.use(node, divide, left, right)
        exact = ast.BinOp(left, _EXACT[sign], right)
        if self._generators:  # Python does not allow := everywhere in one
            return self.use(node, operations.fit, exact)
        # A result that is plainly small is spared the call that checks it.
        name = self.unused_name()
        result = ast.NamedExpr(py.target(name), exact)
        match right:
            case ast.Constant(int(by)) if sign != "*":  # it can only leave by one end
                rises = (by > 0) == (sign == "+")
                small = py.less(result, _SMALL) if rises else py.less(-_SMALL, result)
            case _:
                small = py.less(-_SMALL, result, _SMALL)
        return ast.IfExp(small, py.name(name), self.use(node, operations.fit, py.name(name)))

    def _logic(self, node: nodes.Logic) -> ast.expr:
        if not any(map(self.waits, node.operands[1:])):
            operator = ast.And() if node.operator == "and" else ast.Or()
            return ast.BoolOp(operator, [self.value(operand) for operand in node.operands])
        result = self.hidden(HELD, self.program.types[node])
        so_far = self.bind(result, self.value(node.operands[0]))
        undecided = so_far if node.operator == "and" else py.negated(so_far)
        for operand in node.operands[1:]:
            self.branch([(undecided, partial(self._set, result, operand))])
        return so_far

    def _conditional(self, node: nodes.Conditional) -> ast.expr:
        test = self.value(node.test)
        if not (self.waits(node.then) or self.waits(node.otherwise)):
            return ast.IfExp(test, self.value(node.then), self.value(node.otherwise))
        result = self.hidden(HELD, self.program.types[node])
        then, otherwise = (partial(self._set, result, n) for n in (node.then, node.otherwise))
        self.branch([(test, then), (None, otherwise)], result)
        return self.local(result)

    def _set(self, local: Local, node: nodes.Expression) -> None:
        value = self.value(node)
        self.out.append(py.assign(self.name_of(local), value))

    def declared(self, name: nodes.Name) -> Local:
        local = self.program.meaning[name]
        assert isinstance(local, Local)
        return local

    def walked(self, items: nodes.Expression) -> ast.expr:
        return self.use(items, operations.walk, py.machine(), self.value(items))

    def _comprehension(self, node: nodes.Comprehension) -> ast.expr:
        if self.waits(node):
            result = self.hidden(HELD, self.program.types[node])
            self.bind(result, self.constant(()))
            self._gather(node, node.clauses, result)
            return self.local(result)
        loops: list[ast.comprehension] = []
        self._generators += 1
        for clause in node.clauses:
            if isinstance(clause, nodes.Each):
                item = py.target(self.name_of(self.declared(clause.name)))
                loops.append(ast.comprehension(item, self.walked(clause.items), [], 0))
            else:
                loops[-1].ifs.append(self.value(clause.test))
        # A generator, because later Pythons inline list comprehensions and limit their depth.
        items = ast.GeneratorExp(self.value(node.item), loops)
        self._generators -= 1
        return self.use(node, operations.made, py.machine(), items)

    def _gather(
        self, node: nodes.Comprehension, clauses: list[nodes.Each | nodes.Condition], into: Local
    ) -> None:
        """A comprehension that waits, written as the loops that it stands for."""
        rest = partial(self._gather, node, clauses[1:], into)
        match clauses:
            case [nodes.Each(name=name, items=items), *_]:
                self.each(self.declared(name), self.walked(items), self.program.types[items], rest)
            case [nodes.Condition(test=test), *_]:
                self.branch([(self.value(test), rest)])
            case _:
                more = py.tuple_of([self.value(node.item)])
                longer = self.use(node, operations.append, py.machine(), self.local(into), more)
                self.out.append(py.assign(self.name_of(into), longer))
