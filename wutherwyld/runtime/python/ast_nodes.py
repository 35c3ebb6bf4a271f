"""Short names for the few pieces of Python's `ast` that we build with."""

import ast
from collections.abc import Iterable
from typing import Any

OFFERED = "offered"  # the options of the menu being drawn
_LOAD, _STORE = ast.Load(), ast.Store()
_LEAVES = frozenset({ast.Name, ast.Constant})


def local(number: int) -> str:
    return f"v{number}"


def block(number: int) -> str:
    return f"block{number}"


def name(identifier: str) -> ast.expr:
    return ast.Name(identifier, _LOAD)


def target(identifier: str) -> ast.Name:
    return ast.Name(identifier, _STORE)


def literal(value: Any) -> ast.expr:
    return ast.Constant(value)


def is_plain(value: ast.expr) -> bool:
    return isinstance(value, ast.Name | ast.Constant)


def attribute(owner: ast.expr, field: str) -> ast.expr:
    return ast.Attribute(owner, field, _LOAD)


def machine(field: str = "") -> ast.expr:
    return attribute(name("m"), field) if field else name("m")


def call(function: ast.expr, *arguments: ast.expr) -> ast.expr:
    return ast.Call(function, list(arguments), [])


def subscript(owner: ast.expr, key: ast.expr) -> ast.expr:
    return ast.Subscript(owner, key, _LOAD)


def tuple_of(items: Iterable[ast.expr]) -> ast.expr:
    return ast.Tuple(list(items), _LOAD)


def list_of(items: Iterable[ast.expr]) -> ast.expr:
    return ast.List(list(items), _LOAD)


def starred(items: ast.expr) -> ast.expr:
    return ast.Starred(items, _LOAD)


def compare(left: ast.expr, operator: ast.cmpop, right: ast.expr) -> ast.expr:
    return ast.Compare(left, [operator], [right])


def less(*numbers: ast.expr | int) -> ast.expr:
    """`a < b < ...`"""
    first, *rest = (literal(n) if isinstance(n, int) else n for n in numbers)
    return ast.Compare(first, [ast.Lt() for _ in rest], rest)


def negated(test: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.Not(), test)


def either(tests: list[ast.expr]) -> ast.expr:
    return tests[0] if len(tests) == 1 else ast.BoolOp(ast.Or(), tests)


def plus(left: ast.expr, right: ast.expr) -> ast.expr:
    return ast.BinOp(left, ast.Add(), right)


def assign(identifier: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([target(identifier)], value)


def append(items: ast.expr, item: ast.expr) -> ast.stmt:
    return ast.Expr(call(attribute(items, "append"), item))


def set_item(owner: ast.expr, key: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Subscript(owner, key, _STORE)], value)


def unpack(identifiers: Iterable[str], value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Tuple([*map(target, identifiers)], _STORE)], value)


def set_field(field: str, value: ast.expr) -> ast.stmt:
    """Set a field of the machine."""
    return ast.Assign([ast.Attribute(name("m"), field, _STORE)], value)


def spend(steps: int) -> ast.stmt:
    return ast.AugAssign(ast.Attribute(name("m"), "steps", _STORE), ast.Sub(), literal(steps))


def overspent() -> ast.expr:
    return compare(machine("steps"), ast.Lt(), literal(0))


def _parameters(names: Iterable[str]) -> ast.arguments:
    return ast.arguments([], [ast.arg(each) for each in names], None, [], [], None, [])


def thunk(value: ast.expr) -> ast.expr:
    return ast.Lambda(_parameters(()), value)


def function(identifier: str, parameters: Iterable[str], body: list[ast.stmt]) -> ast.stmt:
    fields: dict[str, Any] = {"decorator_list": [], "type_params": []}  # 3.11 ignores the second
    return ast.FunctionDef(identifier, _parameters(parameters), body, **fields)


def first_of(cases: list[tuple[ast.expr | None, list[ast.stmt]]]) -> list[ast.stmt]:
    """An if/elif/else chain. A test of None is the `else`."""
    if cases[0][0] is None:
        return cases[0][1]
    if len(cases) == 1 or cases[1][0] is None:
        return [ast.If(cases[0][0], cases[0][1], cases[1][1] if cases[1:] else [])]
    # Python's own `elif` nests, and so has a greatest length; guarded cases do not.
    arms = [ast.match_case(ast.MatchAs(), test, body) for test, body in cases]
    return [ast.Match(literal(None), arms)]


def give_lines(node: ast.AST, line: int = 1) -> None:
    """As `ast.fix_missing_locations`, which would take nearly half the time of a build."""
    fields = node.__dict__
    line = fields.get("lineno", line)
    if type(node) not in _LEAVES:
        for value in fields.values():
            if type(value) is list:
                for child in value:
                    give_lines(child, line)
            elif value is not _LOAD and isinstance(value, ast.AST):
                give_lines(value, line)
    fields["lineno"] = fields["end_lineno"] = line
    fields["col_offset"] = fields["end_col_offset"] = 0
