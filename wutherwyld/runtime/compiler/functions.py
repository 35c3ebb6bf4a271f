"""Builds calls of the built-in functions."""

import ast
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from wutherwyld.check.functions import IN_TESTS
from wutherwyld.check.symbols import Enum, Kind
from wutherwyld.check.types import TEXT
from wutherwyld.runtime import operations, wording
from wutherwyld.runtime.compiler import python as py
from wutherwyld.runtime.frames import NOT_CONSTANT
from wutherwyld.syntax import nodes

if TYPE_CHECKING:
    from wutherwyld.runtime.compiler.expressions import ExpressionBuilder

# Those that are just an operation, given the machine and then the arguments.
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "count": operations.count,
    "index": operations.index,
    "every": operations.every,
    "visits": operations.visits,
    "pool": operations.pool,
    "roll": operations.roll,
    "pick": operations.pick,
    "shuffle": operations.shuffle,
}


def build(builder: "ExpressionBuilder", name: str, call: nodes.Call) -> ast.expr:
    written, use, m = [a.value for a in call.arguments], partial(builder.use, call), py.machine()
    if name == "vary":
        return _vary(builder, call, written)
    if name == "every" and isinstance(of := builder.program.referent(written[0]), Kind | Enum):
        return builder.constant(of.members if isinstance(of, Enum) else builder.code.every[of])
    arguments = builder.operands(written)
    if name in _OPERATIONS:
        return use(_OPERATIONS[name], m, *arguments)
    if name in IN_TESTS:
        return builder.method(call, name, *arguments)
    match name:
        case "len" if builder.program.types[written[0]] is TEXT:
            return use(wording.length, m, *arguments)
        case "len":
            return use(len, *arguments)
        case "abs":
            return use(operations.fit, use(abs, *arguments))
        case "first":
            return use(operations.first, *arguments)
        case "join":
            return use(wording.join, m, builder.depth, *arguments)
        case "min" | "max":
            if len(arguments) == 1:
                arguments = [use(operations.filled, m, *arguments, py.literal(name))]
            return use(min if name == "min" else max, *arguments)
    items = use(operations.walk, m, *arguments)
    match name:
        case "sum":
            return use(operations.fit, use(sum, items))
        case "sorted":
            return use(tuple, use(sorted, items))
    return use(any if name == "any" else all, items)


def _vary(
    builder: "ExpressionBuilder", call: nodes.Call, texts: list[nodes.Expression]
) -> ast.expr:
    turn = builder.method(call, "vary", builder.constant(call), py.literal(len(texts)))
    constants = tuple(map(builder.code.constant, texts))
    if NOT_CONSTANT not in constants:
        return py.subscript(builder.constant(constants), turn)
    # Only the one whose turn it is gets worked out.
    return py.call(py.subscript(py.tuple_of(py.thunk(builder.value(t)) for t in texts), turn))
