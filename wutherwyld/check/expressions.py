"""Finds the type of each expression, and what each name in it means."""

from wutherwyld.check import calls, tables, types
from wutherwyld.check.builtins import FUNCTIONS
from wutherwyld.check.resolver import Resolver
from wutherwyld.check.scope import typed_by
from wutherwyld.check.symbols import (
    Builtin,
    Copies,
    Enum,
    EnumMember,
    Local,
    Routine,
    Shape,
    Symbol,
    Table,
    Thing,
    Variable,
)
from wutherwyld.check.types import (
    BOOL,
    EMPTY,
    INT,
    NONE,
    TEXT,
    UNKNOWN,
    VOID,
    ListType,
    TableType,
    Type,
    described,
    is_unknown,
)
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes


class ExpressionChecker(Resolver):
    def check(self, node: nodes.Expression) -> Type:
        type_ = self.program.types[node] = self._type(node)
        if type_ is VOID:
            message = f"`{self.program.referent(node)}` returns nothing."
            hint = "Call it on a line of its own, or declare its result: `-> TYPE`."
            self.error(Code.WRONG_TYPE, node, message, hint)
            return UNKNOWN
        return type_

    def text(self, node: nodes.Text) -> Type:
        self.program.types[node] = TEXT
        for piece in node.pieces:
            if not isinstance(piece, str):
                self.purely("an insertion in {...}", self.check, piece)
        return TEXT

    def clause(self, clause: nodes.Each | nodes.Condition) -> None:
        """Check a `for` or an `if`; a `for` opens a block, which the caller closes."""
        if isinstance(clause, nodes.Condition):
            self.expect(clause.test, BOOL, "a condition")
        else:
            item = self.items(clause.items, "`for`")
            self.blocks.append({})
            self.bind(clause.name, UNKNOWN if item is EMPTY else types.widened(item))

    def _type(self, node: nodes.Expression) -> Type:
        match node:
            case nodes.Name() | nodes.Dot():
                return self._value(self.resolve(node), node)
            case nodes.Constant(value=value):
                return NONE if value is None else BOOL if isinstance(value, bool) else INT
            case nodes.Text():
                return self.text(node)
            case nodes.Call():
                return calls.check_call(self, node)
            case nodes.Comparison():
                self._comparison(node)
                return BOOL
            case nodes.Arithmetic():
                return self._arithmetic(node)
            case nodes.Logic():
                for operand in node.operands:
                    self.expect(operand, BOOL, f"`{node.operator}`")
                return BOOL
            case nodes.Unary():
                wanted = BOOL if node.operator == "not" else INT
                self.expect(node.operand, wanted, f"`{node.operator}`")
                return wanted
            case nodes.Conditional():
                self.expect(node.test, BOOL, "a condition")
                return self.common_to([node.then, node.otherwise])
            case nodes.Dice():
                self.impure(node, "roll dice")
                tables.check_dice(node, self.report)
                return INT
            case nodes.Index():
                owner = self.check(node.owner)
                self.expect(node.place, INT, "a place in a list")
                if isinstance(owner, TableType):
                    return ListType(owner.kind)
                item = self.item_of(owner, node.owner, "`[...]`")
                if item is EMPTY:
                    self.error(Code.WRONG_TYPE, node.owner, "This list is always empty.")
                return item
            case nodes.ListOf():
                return ListType(self.common_to(node.items))
            case nodes.Range():
                self.expect(node.low, INT, "`..`")
                self.expect(node.high, INT, "`..`")
                return ListType(INT)
            case nodes.Comprehension():
                depth = len(self.blocks)
                for clause in node.clauses:
                    self.clause(clause)
                item = self.check(node.item)
                del self.blocks[depth:]
                return ListType(item)
        return UNKNOWN

    def _value(self, symbol: Symbol | None, node: nodes.Expression) -> Type:
        match symbol:
            case Variable() | Local():
                return self.type_of(symbol, node)
            case EnumMember():
                return symbol.enum
            case Thing():
                return symbol
            case None:
                return UNKNOWN
            case Routine(role="def"):
                calls.bind_arguments(self, symbol, node, [])
                return self.type_of(symbol, node)
            case Table():
                return TableType(symbol.kind) if symbol.kind else UNKNOWN
            case Copies():
                return ListType(symbol.kind)
            case Builtin(name="original"):
                return calls.check_original(self, node, [])
            case Routine():
                hint = f"To call it here, add brackets: `{node.span.text}()`."
            case Builtin():
                owner, written = self.routine.owner, FUNCTIONS[symbol.name].form
                is_field = owner and owner.field(symbol.name, self.package)
                hint = f"Write `self.{symbol}`." if is_field else f"Write `{written}`."
            case _:
                hint = f"For a list of them all, write `every({symbol})`."
        self.error(
            Code.WRONG_TYPE, node, f"`{symbol}` is {types.a(symbol.noun)}, not a value.", hint
        )
        return UNKNOWN

    def _comparison(self, node: nodes.Comparison) -> None:
        left = self.check(node.left)
        if node.operator in ("in", "not in"):
            self._membership(node, left)
        elif node.operator in ("==", "!="):
            self.comparable(left, self.check(node.right), node.right)
        elif isinstance(left, Enum) or is_unknown(left):
            self.expect(node.right, left, f"`{node.operator}`")
        else:
            self.number(left, node.left, f"`{node.operator}`")
            right = self.check(node.right)
            if left is INT:
                self.number(right, node.right, f"`{node.operator}`")

    def _membership(self, node: nodes.Comparison, left: Type) -> None:
        right, user = self.check(node.right), f"`{node.operator}`"
        if right is TEXT:
            found = f"mentions({node.right.span.text}, {node.left.span.text})"
            hint = f"To look for whole words, write `{node.operator.removesuffix('in')}{found}`."
            self.error(Code.WRONG_TYPE, node, f"{user} looks in a list, not in text.", hint)
        else:
            self.comparable(self.item_of(right, node.right, user), left, node.left)

    def _arithmetic(self, node: nodes.Arithmetic) -> Type:
        found = self.check(node.operands[0])
        joining = set(node.operators) == {"+"}
        if joining and (found is TEXT or isinstance(found, ListType) or is_unknown(found)):
            for operand in node.operands[1:]:
                given = self.check(operand)
                both = types.common(found, given)
                if both is None:
                    hint = 'Insert it in the string: "{...}".' if found is TEXT else ""
                    if isinstance(found, ListType) and types.common(found.item, given):
                        hint = f"Make it a list: `[{operand.span.text}]`."
                    message = f"`+` cannot join {described(given)} to {described(found)}."
                    self.error(Code.WRONG_TYPE, operand, message, hint)
                found = both or UNKNOWN
            return found
        sound = self.number(found, node.operands[0], f"`{node.operators[0]}`")
        for operator, operand in zip(node.operators, node.operands[1:], strict=True):
            given = self.check(operand)
            sound = sound and self.number(given, operand, f"`{operator}`")
        return INT if sound else UNKNOWN

    def number(self, given: Type, node: nodes.Expression, user: str) -> bool:
        """Require a number, and say whether this is one."""
        if given is INT:
            return True
        if hint := self.number_in(given, node):
            message = f"{user} needs a number, but this is {described(given)}."
            self.error(Code.WRONG_TYPE, node, message, hint)
        else:
            self.require(given, INT, node, user)
        return types.fits(given, INT)

    def number_in(self, given: Type, node: nodes.Expression) -> str:
        """A hint for a thing that was written where one of its numbers was meant."""
        if isinstance(given, Shape) and not given.damaged:
            for field in given.fields(self.package):
                if isinstance(field, Variable) and typed_by(field).result is INT:
                    return f"Did you mean `{node.span.text}.{field}`?"
        return ""
