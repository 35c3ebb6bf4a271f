"""The nodes that give a value, and their parts."""

from __future__ import annotations

from wutherwyld.syntax.nodes.base import Expression, Node, node


@node
class Name(Expression):
    """A name in NFC, or `self`."""

    name: str


@node
class Constant(Expression):
    """A number, `true`, `false` or `none`."""

    value: int | bool | None


@node
class Text(Expression):
    """A string or a line of text: plain pieces, and the expressions between them."""

    pieces: list[str | Expression]


@node
class Dice(Expression):
    """`2d6`, `4dF`, `4d6kh3` or `2d20kl1`"""

    count: int
    sides: int
    fudge: bool = False  # three sides, showing -1, 0 and 1
    keep: int = 0  # how many of the dice count; 0 for all
    lowest: bool = False  # whether the lowest are kept, and not the highest

    @property
    def low(self) -> int:
        return -self.count if self.fudge else self.keep or self.count

    @property
    def high(self) -> int:
        return self.count if self.fudge else (self.keep or self.count) * self.sides


@node
class Dot(Expression):
    """`owner.field`"""

    owner: Expression
    field: Name


@node
class Index(Expression):
    """`owner[place]`"""

    owner: Expression
    place: Expression


@node
class Argument(Node):
    """`value` or `name = value`"""

    name: Name | None
    value: Expression


@node
class Call(Expression):
    """`callee(arguments)`, or the same as a statement, without brackets."""

    callee: Expression
    arguments: list[Argument]


@node
class ListOf(Expression):
    """`[a, b]`"""

    items: list[Expression]


@node
class Each(Node):
    """`for name in items`, in a comprehension or a tag."""

    name: Name
    items: Expression


@node
class Condition(Node):
    """`if test`, in a comprehension or a tag."""

    test: Expression


@node
class Comprehension(Expression):
    """`[item for x in items if test]`"""

    clauses: list[Each | Condition]
    item: Expression


@node
class Unary(Expression):
    """`-operand` or `not operand`"""

    operator: str
    operand: Expression


@node
class Arithmetic(Expression):
    """`a + b - c` or `a * b / c`. A chain is one node, so length is not depth."""

    operators: list[str]
    operands: list[Expression]


@node
class Logic(Expression):
    """`a and b and c`, or the same with `or`."""

    operator: str
    operands: list[Expression]


@node
class Comparison(Expression):
    """`left < right`, `left in right` and the like."""

    operator: str
    left: Expression
    right: Expression


@node
class Range(Expression):
    """`low..high`"""

    low: Expression
    high: Expression


@node
class Conditional(Expression):
    """`then if test else otherwise`"""

    test: Expression
    then: Expression
    otherwise: Expression


@node
class Garbled(Expression):
    """Stands for an expression whose mistake is already reported."""


@node
class TypeName(Node):
    """`int`, or `list of item`."""

    name: Name
    of: TypeName | None
