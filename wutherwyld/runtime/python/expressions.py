"""Turns a compiled expression into Python's.

The code depends only on the compiled body. It reaches a story's objects by names, each of which has
a `Link` that finds its object.
"""

import ast
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from wutherwyld.compiled import story as compiled
from wutherwyld.compiled.instructions import Clause, Constant, Expression
from wutherwyld.runtime import operations, prose, wording
from wutherwyld.runtime.bodies import Body, constant_text, pieces_of
from wutherwyld.runtime.frames import DEPTH
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.python import ast_nodes as py
from wutherwyld.runtime.python.operation_table import WITH_MACHINE, WITHOUT_MACHINE
from wutherwyld.runtime.symbols import Value

_Located = TypeVar("_Located", ast.expr, ast.stmt)
_COMPARISONS: dict[str, ast.cmpop] = {
    "==": ast.Eq(), "!=": ast.NotEq(), "in": ast.In(), "not in": ast.NotIn(),
    "<": ast.Lt(), "<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE(),
}  # fmt: skip
# There is only one of each thing and enum member, and `is` is far quicker than `==`.
_OF_SYMBOLS = _COMPARISONS | {"==": ast.Is(), "!=": ast.IsNot()}
_ARITHMETIC: dict[str, ast.operator] = {"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult()}
_SMALL = 2**30 - 1  # Python compares numbers of one digit fastest


Link = Callable[[LinkedStory, Body], Value]


class Manner(NamedTuple):
    """How code is to be built. See `LinkedStory.rebuilt`."""

    may_wait: bool
    traced: bool
    silent: bool
    explaining: bool


class ExpressionEmitter:
    def __init__(self, body: compiled.Body, manner: Manner) -> None:
        self.body, self.manner, self.may_wait = body, manner, manner.may_wait
        self.links: dict[str, Link] = {}
        self._names: dict[object, str] = {}
        self._comprehensions = 0  # how many enclose what is being emitted
        self._iterables = 0  # how many of those loop over it; Python allows no := there
        self.most_comprehensions = 0

    def linked(self, link: Link, key: object = None) -> ast.expr:
        """A name for what a link finds. Links with the same key find the same."""
        name = self._names.setdefault(key or link, f"c{len(self._names)}")
        self.links[name] = link
        return py.name(name)

    def helper(self, function: Callable[..., Any]) -> ast.expr:
        return self.linked(lambda _story, _body: function, function)

    def _constant(self, constant: Constant) -> ast.expr:
        texts = self.body["texts"]
        match constant:
            case {"text": int(number)}:
                return py.literal(constant_text(texts[number]))
            case None | int() | str():
                return py.literal(constant)
        return self.linked(lambda story, body: story.value_of(constant, texts, body), str(constant))

    def at(self, place: int, emitted: _Located) -> _Located:
        """Say where a fault in this code is to be blamed."""
        emitted.lineno = emitted.end_lineno = place + 1
        return emitted

    def use(self, place: int, helper: Callable[..., Any], *arguments: ast.expr) -> ast.expr:
        return self.at(place, py.call(self.helper(helper), *arguments))

    def method(self, place: int, name: str, *arguments: ast.expr) -> ast.expr:
        return self.at(place, py.call(py.machine(name), *arguments))

    @property
    def depth(self) -> ast.expr:
        return py.subscript(py.name("k"), py.literal(DEPTH)) if self.may_wait else py.name("d")

    def all(self, expressions: Sequence[Expression]) -> list[ast.expr]:
        return [self.emit(expression) for expression in expressions]

    def emit(self, expression: Expression) -> ast.expr:
        match expression:
            case ("constant", constant):
                return self._constant(constant)
            case ("local", number):
                return py.name(py.local(number))
            case ("value", cell):
                return py.subscript(py.machine("values"), self.slot(cell))
            case ("operation", place, name, arguments):
                return self._operation(place, name, self.all(arguments))
            case ("compare", sign, compared, left, right):
                operator = (_OF_SYMBOLS if compared == "symbol" else _COMPARISONS)[sign]
                return py.compare(self.emit(left), operator, self.emit(right))
            case ("depth",):
                return self.depth
            case ("result",):
                return py.machine("result")
            case ("has_options",):
                return py.name(py.OFFERED)
            case ("tuple", items):
                return py.tuple_of(self.all(items))
            case ("item", items, index):
                return py.subscript(self.emit(items), self.emit(index))
            case ("field", place, key, owner):
                cells = self.linked(lambda story, _: story.cell_of[key])
                return self.at(place, py.subscript(cells, self.emit(owner)))
            case ("parts", key):
                return self.linked(lambda story, _: story.part_of[key])
            case ("not", operand):
                return py.negated(self.emit(operand))
            case ("and", operands):
                return ast.BoolOp(ast.And(), self.all(operands))
            case ("or", operands):
                return py.either(self.all(operands))
            case ("if", test, then, otherwise):
                return ast.IfExp(self.emit(test), self.emit(then), self.emit(otherwise))
            case ("select", index, choices):
                thunks = py.tuple_of(map(py.thunk, self.all(choices)))
                return py.call(py.subscript(thunks, self.emit(index)))
            case ("between", value, low, high):
                return self._between(*self.all([value, low, high]))
            case ("arithmetic", place, sign, left, right):
                return self._arithmetic(place, sign, self.emit(left), self.emit(right))
            case ("dice", place, count, sides):
                return self._dice(place, count, sides)
            case ("text", place, text, inserted):
                pieces = py.tuple_of(self._pieces(text, self.all(inserted)))
                return self.use(place, wording.joined, py.machine(), pieces)
            case ("prose", place, text, inserted):
                pieces = py.tuple_of(self._pieces(text, self.all(inserted)))
                return self.use(place, prose.prose, py.machine(), pieces)
            case ("numbers", text, inserted):
                numbers = [ast.FormattedValue(number, -1) for number in self.all(inserted)]
                return ast.JoinedStr(self._pieces(text, numbers))
            case ("collect", clauses, item):
                return self._collect(clauses, item)
            case ("call", place, routine, given):
                functions = self.linked(lambda story, _: story.functions, "functions")
                function = py.subscript(functions, self._constant({"routine": routine}))
                return self.at(place, py.call(function, *self._arguments(given)))
            case ("dispatch", place, key, given):
                return self._dispatch(place, key, given)
        raise ValueError(f"Unknown expression: {expression[0]}")

    def slot(self, cell: Expression) -> ast.expr:
        match cell:
            case ("constant", {"cell": slot}):
                return py.literal(slot)
            case ("field", place, key, owner):
                slots = self.linked(lambda story, _: story.slot_of[key])
                return self.at(place, py.subscript(slots, self.emit(owner)))
        return py.attribute(self.emit(cell), "slot")

    def _operation(self, place: int, name: str, arguments: list[ast.expr]) -> ast.expr:
        """The commonest are called only if they are about to fail."""
        match name, arguments:
            case "visits", [thing]:
                known = py.either([thing, self._called(place, name, [py.literal(None)])])
                return py.call(py.attribute(py.machine("marks"), "get"), known, py.literal(0))
            case "item_at", [items, ast.Constant(int(at))] if at > 0 and not self._iterables:
                items, again = self._named(items)
                is_there = py.less(at - 1, py.call(self.helper(len), items))
                failure = self._called(place, name, [again, py.literal(at)])
                return ast.IfExp(is_there, py.subscript(again, py.literal(at - 1)), failure)
        return self._called(place, name, arguments)

    def _called(self, place: int, name: str, arguments: list[ast.expr]) -> ast.expr:
        if name in WITHOUT_MACHINE:
            return self.use(place, WITHOUT_MACHINE[name], *arguments)
        if name in WITH_MACHINE:
            return self.use(place, WITH_MACHINE[name], py.machine(), *arguments)
        return self.method(place, name, *arguments)

    def _named(self, value: ast.expr) -> tuple[ast.expr, ast.expr]:
        """What works a value out, and what gives it again afterwards."""
        name = self._names.setdefault(object(), f"t{len(self._names)}")
        return ast.NamedExpr(py.target(name), value), py.name(name)

    def _pieces(self, text: int, inserted: Sequence[ast.expr]) -> list[ast.expr]:
        pieces = pieces_of(self.body["texts"][text])
        return [py.literal(p) if isinstance(p, str) else inserted[p] for p in pieces]

    def _between(self, value: ast.expr, low: ast.expr, high: ast.expr) -> ast.expr:
        if py.is_plain(low) and py.is_plain(high):
            return ast.Compare(low, [ast.LtE(), ast.LtE()], [value, high])
        among = py.call(self.helper(range), low, py.plus(high, py.literal(1)))
        return py.compare(value, ast.In(), among)

    def _arithmetic(self, place: int, sign: str, left: ast.expr, right: ast.expr) -> ast.expr:
        exact = ast.BinOp(left, _ARITHMETIC[sign], right)
        if self._iterables:
            return self.use(place, operations.fit, exact)
        # A result that is plainly small is spared the call that checks it.
        result, again = self._named(exact)
        match right:
            case ast.Constant(int(by)) if sign != "*":  # it can only leave by one end
                rises = (by > 0) == (sign == "+")
                small = py.less(result, _SMALL) if rises else py.less(-_SMALL, result)
            case _:
                small = py.less(-_SMALL, result, _SMALL)
        return ast.IfExp(small, again, self.use(place, operations.fit, again))

    def _dice(self, place: int, count: int, sides: int) -> ast.expr:
        rolled = self.method(place, "total", py.literal(count), py.literal(sides))
        if count > 2:
            return rolled
        # Unless faces are supplied or shown, the commonest rolls go to the seed, at no steps.
        die = self.method(place, "draw", py.literal(sides))
        supplied = py.either([py.machine("script"), py.machine("roller"), py.machine("openly")])
        return ast.IfExp(supplied, rolled, die if count == 1 else py.plus(die, die))

    def _collect(self, clauses: Sequence[Clause], item: Expression) -> ast.expr:
        self._comprehensions += 1
        self.most_comprehensions = max(self.most_comprehensions, self._comprehensions)
        loops: list[ast.comprehension] = []
        for clause in clauses:
            if clause[0] == "for":
                target = py.target(py.local(clause[1]))
                self._iterables += 1
                loops.append(ast.comprehension(target, self.emit(clause[2]), [], 0))
                self._iterables -= 1
            else:
                loops[-1].ifs.append(self.emit(clause[1]))
        items = ast.ListComp(self.emit(item), loops)
        self._comprehensions -= 1
        # Later Pythons inline comprehensions, and limit how deeply those nest in one function.
        return py.call(py.thunk(items)) if self._comprehensions else items

    def _arguments(self, given: Expression) -> list[ast.expr]:
        listed = self.all(given[1]) if given[0] == "tuple" else [py.starred(self.emit(given))]
        return [py.machine(), py.plus(self.depth, py.literal(1)), *listed]

    def _dispatch(self, place: int, key: str, given: Expression) -> ast.expr:
        functions = self.linked(lambda story, _: story.function_of[key])
        arguments = self._arguments(given)
        if not isinstance(owner := arguments[2], ast.Name):
            if arguments[3:] or isinstance(owner, ast.Starred) or self._iterables:
                return self.use(place, operations.dispatch, functions, *arguments)
            owner, arguments[2] = self._named(owner)
        return self.at(place, py.call(py.subscript(functions, owner), *arguments))
