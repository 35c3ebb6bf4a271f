"""Lowers expressions. One that calls a procedure may also write statements, and wait."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from wutherwyld.check.symbols import Builtin, Copies, Enum, Local, Routine, Shape, Thing, Variable
from wutherwyld.check.types import INT, TEXT, ListType, TableType, Type
from wutherwyld.compiled.instructions import Clause, Compared, Comparison, Expression, Operation
from wutherwyld.compiled.story import HELD
from wutherwyld.compiler.blocks import DEPTH, NONE, BlockWriter, is_plain
from wutherwyld.compiler.constants import dice_numbers, is_constant
from wutherwyld.syntax import nodes

# A longer chain of arithmetic is one operation, so that its length is not depth.
_LONGEST_CHAIN = 3
_LowerBuiltin = Callable[["ExpressionWriter", str, nodes.Call], Expression]


class ExpressionWriter:
    def __init__(self, code: BlockWriter, lower_builtin: _LowerBuiltin) -> None:
        self.code, self.program, self.lower_builtin = code, code.program, lower_builtin

    def value(self, node: nodes.Expression) -> Expression:
        """A whole expression, to be used before the next wait."""
        with self.code.scope():
            return self.expression(node)

    def has_wait(self, node: nodes.Node) -> bool:
        return self.code.may_wait and any(map(self._is_waiting_call, node.walk()))

    def _is_waiting_call(self, node: nodes.Node) -> bool:
        if not isinstance(node, nodes.Call):
            return False
        if self.program.builtin_name(node) == "ask":
            return True
        callee = self.program.callee(node)
        return isinstance(callee, Routine) and self.code.numbering.may_wait(callee)

    def operands(self, operands: Sequence[nodes.Expression]) -> list[Expression]:
        """Expressions in order. Those before one that waits are worked out first, and held."""
        last = next((n for n in range(len(operands) - 1, 0, -1) if self.has_wait(operands[n])), 0)
        lowered = []
        for index, node in enumerate(operands):
            value = self.expression(node)
            # A save holds these, so they must be the same in every language.
            if index < last and not is_constant(node, self.program, as_written=True):
                value = self.code.bind(self.code.hidden(HELD, self.program.types[node]), value)
            lowered.append(value)
        return lowered

    def expression(self, node: nodes.Expression) -> Expression:
        return self.noting_reads(node, self._expression(self.program.translated(node)))

    def noting_reads(self, node: nodes.Expression, value: Expression) -> Expression:
        if self.code.routine.role != "initial":  # which cannot roll, and is all that lint compiles
            for read in sorted(self.code.numbering.pools.reads.get(node, ())):
                value = self.code.operation(node, "note_read", ("constant", read), value)
        return value

    def _expression(self, node: nodes.Expression) -> Expression:
        if is_constant(node, self.program):
            return "constant", self.code.constants.of(node)
        if node in self.program.originals:
            return self.call(node)
        match node:
            case nodes.Name() | nodes.Dot():
                return self._read(node)
            case nodes.Call():
                callee = self.program.referent(node)
                if isinstance(callee, Builtin):
                    return self.lower_builtin(self, callee.name, node)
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
                return "not", self.expression(node.operand)
            case nodes.Unary():
                return self.calculate(node, ("constant", 0), "-", self.expression(node.operand))
            case nodes.Conditional():
                return self._conditional(node)
            case nodes.Dice():
                return self._dice(node)
            case nodes.Index():
                owner, index = self.operands([node.owner, node.place])
                if isinstance(self.program.types[node.owner], TableType):
                    return self.code.operation(node, "row", DEPTH, owner, index)
                return self.code.operation(node, "item_at", owner, index)
            case nodes.ListOf():
                return self.code.operation(node, "new_list", ("tuple", self.operands(node.items)))
            case nodes.Range():
                return self.code.operation(node, "span", *self.operands([node.low, node.high]))
        assert isinstance(node, nodes.Comprehension)
        return self._comprehension(node)

    def _dice(self, node: nodes.Dice) -> Expression:
        if node.keep or node.fudge:
            numbers: list[Expression] = [("constant", number) for number in dice_numbers(node)]
            return self.code.operation(node, "total", *numbers)
        return "dice", self.code.place(node), node.count, node.sides

    # Names and calls

    def _read(self, node: nodes.Name | nodes.Dot) -> Expression:
        match symbol := self.program.referent(node):
            case Local():
                return self.code.local(symbol)
            case Copies():
                return "constant", [*map(self.code.constants.symbol, symbol.things)]
            case Variable():
                owner = self.expression(node.owner) if isinstance(node, nodes.Dot) else None
                return "value", self.cell(node, owner)
        return self.call(node)

    def variable(self, target: nodes.Expression) -> Variable:
        variable = self.program.referent(target)
        assert isinstance(variable, Variable)
        return variable

    def cell(self, target: nodes.Expression, owner: Expression | None) -> Expression:
        """The cell of a variable, or of a field of `owner`."""
        variable, thing = self.variable(target), None
        match owner:
            case ("constant", {"thing": int(number)}):
                thing = self.program.things[number]
        if owner and not isinstance(thing, Thing):
            return "field", self.code.place(target), variable.key, owner
        return "constant", {"cell": self.code.numbering.slot(variable, thing)}

    def picks(self, option: nodes.Expression) -> Expression:
        """The cell that counts an option's picks. With no dot, a thing's option is `self`'s."""
        if not self.variable(option).owner:
            return self.cell(option, None)
        if isinstance(option, nodes.Dot):
            return self.cell(option, self.expression(option.owner))
        assert self.code.routine.self_
        return self.cell(option, self.code.local(self.code.routine.self_))

    def declared(self, name: nodes.Name) -> Local:
        local = self.program.meaning[name]
        assert isinstance(local, Local)
        return local

    def call(self, node: nodes.Expression, *, for_value: bool = True) -> Expression:
        """A call of a formula, a procedure or a part, with brackets or without."""
        original = self.program.originals.get(node)
        routine = original or self.program.referent(node)
        assert isinstance(routine, Routine)
        number = self.code.numbering.routines[original or routine.final]
        arguments, is_member = self._arguments(node), routine.owner is not None and not original
        callee: Expression = ("constant", {"routine": number})
        if self.code.routine.role == "test" and routine.formula is None:
            key: Expression = ("constant", routine.key) if is_member else NONE
            wanted: Expression = ("constant", for_value)
            return self.code.operation(node, "test_call", callee, key, arguments, wanted)
        if self.code.numbering.may_wait(routine):
            if is_member:
                self.code.wait(node, "call_part", routine, ("parts", routine.key), arguments)
            else:
                self.code.wait(node, "call", routine, callee, arguments)
            return self.code.temporary(("result",)) if for_value else NONE
        if is_member:
            return "dispatch", self.code.place(node), routine.key, arguments
        return "call", self.code.place(node), number, arguments

    def _arguments(self, node: nodes.Expression) -> Expression:
        """What a call passes: the thing before the dot, if any, then one for each parameter."""
        callee = node.callee if isinstance(node, nodes.Call) else node
        written = [callee.owner] if isinstance(callee, nodes.Dot) else []
        wanted: list[nodes.Expression | Routine] = [*written, *self.program.arguments[node]]
        if isinstance(node, nodes.Call):
            written += [argument.value for argument in node.arguments]
        lowered: dict[nodes.Expression | Routine, Expression] = {}
        if (
            (original := self.program.originals.get(node))
            and original.owner
            and self.code.routine.self_
        ):
            lowered[original] = self.code.local(self.code.routine.self_)
            wanted.insert(0, original)
        lowered.update(zip(written, self.operands(written), strict=True))
        for default in wanted:
            if isinstance(default, Routine) and default not in lowered:
                lowered[default] = self._default(node, default)
        if list(lowered) == wanted or all(map(is_plain, lowered.values())):
            return "tuple", [lowered[argument] for argument in wanted]
        order: Expression = ("constant", [*map(list(lowered).index, wanted)])
        return self.code.operation(node, "reordered", order, ("tuple", [*lowered.values()]))

    def _default(self, call: nodes.Expression, default: Routine) -> Expression:
        if default.formula and is_constant(default.formula, self.program):
            return "constant", self.code.constants.of(default.formula)
        return "call", self.code.place(call), self.code.numbering.routine(default), ("tuple", [])

    # Text

    def _text(self, node: nodes.Text) -> Expression:
        text = self.code.constants.text(node)
        inserted = [piece for piece in node.pieces if not isinstance(piece, str)]
        if all(self.program.types[piece] is INT for piece in inserted):
            return "numbers", text, [*map(self.value, inserted)]
        return "text", self.code.place(node), text, [*map(self.as_text, inserted)]

    def prose(self, node: nodes.Text) -> Expression:
        """Text that is shown as a sentence, so that its spacing may be mended."""
        text = self.value(node)
        return ("prose", *text[1:]) if text[0] == "text" else text

    def as_text(self, node: nodes.Expression) -> Expression:
        value, type_ = self.value(node), self.program.types[node]
        if type_ is INT:
            return self.code.operation(node, "digits", value)
        return value if type_ is TEXT else self.code.operation(node, "show", DEPTH, value)

    # Comparing and calculating

    def _comparison(self, node: nodes.Comparison) -> Expression:
        if isinstance(node.right, nodes.Range) and "in" in node.operator:
            left, low, high = self.operands([node.left, node.right.low, node.right.high])
            between: Expression = ("between", left, low, high)
            return between if node.operator == "in" else ("not", between)
        left, right = self.operands([node.left, node.right])
        return self.compare(node.operator, node.left, left, node.right, right)

    def compare(
        self,
        sign: str,
        left_node: nodes.Expression,
        left: Expression,
        right_node: nodes.Expression,
        right: Expression,
    ) -> Expression:
        """A comparison. Going through a list or a text on its right costs steps."""
        left_type, right_type = self.program.types[left_node], self.program.types[right_node]
        if isinstance(right_type, ListType):
            right = self.code.operation(right_node, "charge_deeply", right)
        elif right_type is TEXT:
            right = self.code.operation(right_node, "charge_text", right)
        sides = [left_type] if "in" in sign else [left_type, right_type]
        return "compare", cast(Comparison, sign), _compared_as(sides), left, right

    def _arithmetic(self, node: nodes.Arithmetic) -> Expression:
        type_, operands = self.program.types[node], self.operands(node.operands)
        if type_ is not INT:
            return self.code.operation(
                node, "join_texts" if type_ is TEXT else "concatenate", *operands
            )
        if len(operands) > _LONGEST_CHAIN:
            return self.code.operation(
                node, "fold", ("constant", "".join(node.operators)), *operands
            )
        result = operands[0]
        for operator, operand in zip(node.operators, operands[1:], strict=True):
            result = self.calculate(node, result, operator, operand)
        return result

    def calculate(
        self, node: nodes.Node, left: Expression, sign: str, right: Expression
    ) -> Expression:
        match sign:
            case "+" | "-" | "*":
                return "arithmetic", self.code.place(node), sign, left, right
        name: Operation = "divide" if sign == "/" else "remainder"
        return self.code.operation(node, name, left, right)

    # Expressions that may skip a part, and so become branches if that part waits

    def _logic(self, node: nodes.Logic) -> Expression:
        if not any(map(self.has_wait, node.operands[1:])):
            operands = [self.value(operand) for operand in node.operands]
            return ("and", operands) if node.operator == "and" else ("or", operands)
        result = self.code.hidden(HELD, self.program.types[node])
        so_far = self.code.bind(result, self.value(node.operands[0]))
        undecided: Expression = so_far if node.operator == "and" else ("not", so_far)
        for operand in node.operands[1:]:
            self.code.branch([(undecided, partial(self._set, result, operand))])
        return so_far

    def _conditional(self, node: nodes.Conditional) -> Expression:
        test = self.value(node.test)
        if not (self.has_wait(node.then) or self.has_wait(node.otherwise)):
            return "if", test, self.value(node.then), self.value(node.otherwise)
        result = self.code.hidden(HELD, self.program.types[node])
        then, otherwise = (partial(self._set, result, n) for n in (node.then, node.otherwise))
        self.code.branch([(test, then), (None, otherwise)], result)
        return self.code.local(result)

    def _set(self, local: Local, node: nodes.Expression) -> None:
        self.code.set(local, self.value(node))

    def walked(self, items: nodes.Expression) -> Expression:
        return self.code.operation(items, "charge_items", self.value(items))

    def _comprehension(self, node: nodes.Comprehension) -> Expression:
        if self.has_wait(node):
            result = self.code.hidden(HELD, self.program.types[node])
            self.code.bind(result, ("constant", []))
            self._gather(node, node.clauses, result)
            return self.code.local(result)
        clauses: list[Clause] = [
            ("for", self.code.number(self.declared(clause.name)), self.walked(clause.items))
            if isinstance(clause, nodes.Each)
            else ("if", self.value(clause.test))
            for clause in node.clauses
        ]
        return self.code.operation(node, "new_list", ("collect", clauses, self.value(node.item)))

    def _gather(
        self, node: nodes.Comprehension, clauses: list[nodes.Each | nodes.Condition], into: Local
    ) -> None:
        """A comprehension that waits, written as the loops that it stands for."""
        rest = partial(self._gather, node, clauses[1:], into)
        match clauses:
            case [nodes.Each(name=name, items=items), *_]:
                self.code.each(self.declared(name), items, self.walked(items), rest)
            case [nodes.Condition(test=test), *_]:
                self.code.branch([(self.value(test), rest)])
            case _:
                more: Expression = ("tuple", [self.value(node.item)])
                self.code.set(
                    into, self.code.operation(node, "append", self.code.local(into), more)
                )


def _compared_as(sides: list[Type]) -> Compared:
    if any(isinstance(side, Enum | Shape | TableType) for side in sides):
        return "symbol"
    return "list" if any(isinstance(side, ListType) for side in sides) else "plain"
