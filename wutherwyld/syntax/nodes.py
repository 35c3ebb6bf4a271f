"""The tree of a story file.

Nodes compare by identity and never change once their file is parsed, so later layers keep
what they learn in tables keyed by node, and an unchanged file is never parsed twice.
A statement's or a declaration's span is its own line, without the block below it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeVar, dataclass_transform

from wutherwyld.syntax.diagnostics import Diagnostic
from wutherwyld.syntax.source import Source, Span

_Class = TypeVar("_Class")


@dataclass_transform(eq_default=False)
def _node(cls: type[_Class]) -> type[_Class]:
    # Not frozen: that would double the cost of building a tree.
    return dataclass(slots=True, eq=False, repr=False)(cls)


@_node
class Node:
    """Anything written in a story."""

    span: Span

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.span.text!r}>"

    def children(self) -> Iterator[Node]:
        fields: tuple[str, ...] = self.__match_args__
        for field in fields[1:]:
            value = getattr(self, field)
            if isinstance(value, Node):
                yield value
            elif isinstance(value, list):
                yield from (item for item in value if isinstance(item, Node))

    def walk(self) -> Iterator[Node]:
        """This node and all below it, each before its children."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(list(node.children())))


class Expression(Node):
    __slots__ = ()


class Statement(Node):
    __slots__ = ()


Body = list[Statement]

# Expressions


@_node
class Name(Expression):
    """A name in NFC, or `self`."""

    name: str


@_node
class Constant(Expression):
    """A number, `true`, `false` or `none`."""

    value: int | bool | None


@_node
class Text(Expression):
    """A string or a line of text: plain pieces, and the expressions between them."""

    pieces: list[str | Expression]


@_node
class Dice(Expression):
    """`2d6`"""

    count: int
    sides: int


@_node
class Dot(Expression):
    """`owner.field`"""

    owner: Expression
    field: Name


@_node
class Index(Expression):
    """`owner[place]`"""

    owner: Expression
    place: Expression


@_node
class Argument(Node):
    """`value` or `name = value`"""

    name: Name | None
    value: Expression


@_node
class Call(Expression):
    """`callee(arguments)`, or the same as a statement, without brackets."""

    callee: Expression
    arguments: list[Argument]


@_node
class ListOf(Expression):
    """`[a, b]`"""

    items: list[Expression]


@_node
class Each(Node):
    """`for name in items`, in a comprehension or a tag."""

    name: Name
    items: Expression


@_node
class Condition(Node):
    """`if test`, in a comprehension or a tag."""

    test: Expression


@_node
class Comprehension(Expression):
    """`[item for x in items if test]`"""

    clauses: list[Each | Condition]
    item: Expression


@_node
class Unary(Expression):
    """`-operand` or `not operand`"""

    operator: str
    operand: Expression


@_node
class Arithmetic(Expression):
    """`a + b - c` or `a * b / c`. A chain is one node, so length is not depth."""

    operators: list[str]
    operands: list[Expression]


@_node
class Logic(Expression):
    """`a and b and c`, or the same with `or`."""

    operator: str
    operands: list[Expression]


@_node
class Comparison(Expression):
    """`left < right`, `left in right` and the like."""

    operator: str
    left: Expression
    right: Expression


@_node
class Range(Expression):
    """`low..high`"""

    low: Expression
    high: Expression


@_node
class Conditional(Expression):
    """`then if test else otherwise`"""

    test: Expression
    then: Expression
    otherwise: Expression


@_node
class Garbled(Expression):
    """Stands for an expression whose mistake is already reported."""


@_node
class TypeName(Node):
    """`int`, or `list of item`."""

    name: Name
    of: TypeName | None


# Statements


@_node
class Show(Statement):
    """A paragraph of prose, a note, or a line kept as it is spaced."""

    style: Literal["prose", "note", "line"]
    text: Text


@_node
class Let(Statement):
    """`let name: type = value`"""

    name: Name
    type: TypeName | None
    value: Expression


@_node
class Assign(Statement):
    """`target = value`, `+=` or `-=`"""

    target: Expression
    operator: str
    value: Expression


@_node
class Branch(Node):
    """An `if` or `elif` and its block; with no test, an `else`."""

    test: Expression | None
    body: Body


@_node
class If(Statement):
    """An `if` with its `elif`s and `else`."""

    branches: list[Branch]


@_node
class Arm(Node):
    """`values:` under a match; with no values, `else:`."""

    values: list[Expression]
    body: Body


@_node
class Match(Statement):
    """`match subject:`, or a call followed by a colon."""

    subject: Expression
    arms: list[Arm]


@_node
class While(Statement):
    """`while test:`"""

    test: Expression
    body: Body


@_node
class For(Statement):
    """`for name in items:`"""

    name: Name
    items: Expression
    body: Body


@_node
class Return(Statement):
    """`return value`"""

    value: Expression | None


class Break(Statement):
    __slots__ = ()


class Pass(Statement):
    __slots__ = ()


@_node
class Do(Statement):
    """A call on a line of its own."""

    call: Call


@_node
class Play(Statement):
    """`play thing`"""

    thing: Expression


@_node
class End(Statement):
    """`end ending`"""

    ending: Expression


class Once(Node):
    __slots__ = ()


@_node
class Pay(Node):
    """`[pay amount purse]`"""

    amount: Expression
    purse: Expression


Tag = Condition | Each | Once | Pay


@_node
class Option(Node):
    """`* [tags] label` and its block."""

    tags: list[Tag]
    label: Text
    body: Body


@_node
class Menu(Statement):
    """Adjacent options, with the question before them and the `else` after."""

    question: Text | None
    routine: bool
    options: list[Option]
    fallback: Branch | None


@_node
class Direction(Statement):
    """A line that only a test may hold."""

    word: Literal["seed", "dice", "choose", "expect"]
    values: list[Expression]


@_node
class Skipped(Statement):
    """Stands for a line whose mistake is already reported. Its block is still checked."""

    body: Body


@_node
class Armless(Statement):
    """A call and a colon, with no branches under it. What the call is tells the mistake."""

    call: Call
    body: Body


# Declarations


@_node
class Parameter(Node):
    """`name: type = default`"""

    name: Name
    type: TypeName | None
    default: Expression | None


@_node
class Procedure(Node):
    """`procedure name(parameters) -> result:`, or a part: `on name(parameters):`."""

    name: Name
    parameters: list[Parameter]
    result: TypeName | None
    body: Body


@_node
class Def(Node):
    """`def name(parameters) -> result = value`"""

    name: Name
    parameters: list[Parameter]
    result: TypeName | None
    value: Expression


@_node
class Setting(Node):
    """`field: value`"""

    name: Name
    value: Expression


@_node
class Var(Node):
    """`var name "Title": type = value`, with its `spendable` and `on change`."""

    name: Name
    title: Text | None
    type: TypeName | None
    value: Expression
    spendable: Setting | None
    on_change: Procedure | None


@_node
class Block(Node):
    """What a thing, a kind or an amendment holds."""

    fields: list[Var | Def | Setting]
    body: Body
    parts: list[Procedure]


@_node
class Rows(Node):
    """`3` or `1..6`"""

    low: int
    high: int


@_node
class Thing(Node):
    """`kind name "Title" copies 4 in table rows:`"""

    kind: Name
    name: Name
    title: Text | None
    copies: int | None
    table: Name | None
    rows: list[Rows]
    block: Block


@_node
class Kind(Node):
    """`kind name is parent:`"""

    name: Name
    parent: Name | None
    block: Block


@_node
class Enum(Node):
    """`enum name: members`"""

    name: Name
    members: list[Name]


@_node
class Table(Node):
    """`table name "Title": die of kind`"""

    name: Name
    title: Text | None
    die: Dice
    kind: Name


@_node
class Panel(Node):
    """`panel name:`"""

    name: Name
    body: Body


@_node
class Always(Node):
    """`always test`"""

    test: Expression


@_node
class Test(Node):
    """`test "title":`"""

    title: str
    body: Body


@_node
class Use(Node):
    """`use name`, or `use "path"`."""

    target: str
    is_path: bool


@_node
class AmendThing(Node):
    """`amend name "Title":`"""

    name: Name
    title: Text | None
    block: Block


@_node
class Amend(Node):
    """`amend var`, `amend def` or `amend procedure`."""

    replacement: Var | Def | Procedure


@dataclass(eq=False)
class File:
    """One parsed file."""

    source: Source
    declarations: list[Node]
    diagnostics: list[Diagnostic]
    # Names that a line we could not read may have declared: missing one is no new fault.
    doubtful_names: set[str]
    # Declarations whose indentation had to be guessed, so that their shape proves nothing.
    doubtful_spans: list[Span]
    # Part of it was given up on, or a `use` was not understood, so it may hide any name.
    incomplete: bool = False
