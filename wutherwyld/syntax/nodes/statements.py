"""The nodes that stand in a body, and their parts."""

from __future__ import annotations

from typing import Literal

from wutherwyld.syntax.nodes.base import Body, Expression, Node, Statement, node
from wutherwyld.syntax.nodes.expressions import (
    Call,
    Condition,
    Each,
    Name,
    Text,
    TypeName,
)


@node
class Show(Statement):
    """A paragraph of prose, more of the last one, a note, or a line kept as it is spaced."""

    style: Literal["prose", "more", "note", "line"]
    text: Text


@node
class Let(Statement):
    """`let name: type = value`"""

    name: Name
    type: TypeName | None
    value: Expression


@node
class Assign(Statement):
    """`target = value`, `+=` or `-=`"""

    target: Expression
    operator: str
    value: Expression


@node
class Branch(Node):
    """An `if` or `elif` and its block; with no test, an `else`."""

    test: Expression | None
    body: Body


@node
class If(Statement):
    """An `if` with its `elif`s and `else`."""

    branches: list[Branch]


@node
class Arm(Node):
    """`values:` under a match; with no values, `else:`."""

    values: list[Expression]
    body: Body


@node
class Match(Statement):
    """`match subject:`, or a call followed by a colon."""

    subject: Expression
    arms: list[Arm]


@node
class While(Statement):
    """`while test:`"""

    test: Expression
    body: Body


@node
class For(Statement):
    """`for name in items:`"""

    name: Name
    items: Expression
    body: Body


@node
class Return(Statement):
    """`return value`"""

    value: Expression | None


class Break(Statement):
    __slots__ = ()


class Pass(Statement):
    __slots__ = ()


@node
class Do(Statement):
    """A call on a line of its own."""

    call: Call


class Move(Do):
    """A `goto` or a `leave`. The checker makes these, since a story may have its own `goto`."""

    __slots__ = ()

    @property
    def thing(self) -> Expression:
        """With no argument, which is an error, the word itself."""
        return self.call.arguments[0].value if self.call.arguments else self.call.callee


class Goto(Move):
    __slots__ = ()


class Leave(Move):
    __slots__ = ()


@node
class Play(Statement):
    """`play thing`"""

    thing: Expression


@node
class End(Statement):
    """`end ending`"""

    ending: Expression


class Once(Node):
    __slots__ = ()


@node
class Pay(Node):
    """`[pay amount purse]`"""

    amount: Expression
    purse: Expression


@node
class Needs(Node):
    """`[needs test, reason]`"""

    test: Expression
    reason: Expression


class NoOdds(Node):
    __slots__ = ()


@node
class As(Node):
    """`[as name]`"""

    name: Name


Tag = Condition | Each | Once | Pay | Needs | NoOdds | As


@node
class Option(Node):
    """`* [tags] label` and its block."""

    tags: list[Tag]
    label: Text
    body: Body

    @property
    def name(self) -> Name | None:
        return next((tag.name for tag in self.tags if isinstance(tag, As)), None)

    @property
    def hiding_tags(self) -> list[Tag]:
        """Those that can keep it from being offered."""
        return [tag for tag in self.tags if not isinstance(tag, NoOdds | As)]


@node
class Menu(Statement):
    """Adjacent options, with the question before them and the `else` after."""

    question: Text | None
    routine: bool
    options: list[Option]
    fallback: Branch | None


@node
class Direction(Statement):
    """A line that only a test may hold."""

    word: Literal["seed", "dice", "choose", "expect"]
    values: list[Expression]


@node
class Skipped(Statement):
    """Stands for a line whose mistake is already reported. Its block is still checked."""

    body: Body


@node
class Armless(Statement):
    """A call and a colon, with no branches under it. The checker reports it, by what is called."""

    call: Call
    body: Body
