"""The nodes that stand at the left margin, their parts, and the file that holds them."""

from __future__ import annotations

from dataclasses import dataclass

from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax.lines import Layout, split_lines
from wutherwyld.syntax.nodes.base import Body, Expression, Node, node
from wutherwyld.syntax.nodes.expressions import (
    Name,
    Text,
    TypeName,
)


@node
class Parameter(Node):
    """`name: type = default`"""

    name: Name
    type: TypeName | None
    default: Expression | None


@node
class Procedure(Node):
    """`procedure name(parameters) -> result:`, or a part: `on name(parameters):`."""

    name: Name
    parameters: list[Parameter]
    result: TypeName | None
    body: Body


@node
class Def(Node):
    """`def name(parameters) -> result = value`"""

    name: Name
    parameters: list[Parameter]
    result: TypeName | None
    value: Expression


@node
class Setting(Node):
    """`field: value`"""

    name: Name
    value: Expression


@node
class Var(Node):
    """`var name "Title": type = value`, with its `spendable`, `price_note` and `on change`."""

    name: Name
    title: Text | None
    type: TypeName | None
    value: Expression
    spendable: Setting | None
    price_note: Setting | None
    on_change: Procedure | None


@node
class Block(Node):
    """What a thing, a kind or an amendment holds."""

    fields: list[Var | Def | Setting]
    body: Body
    parts: list[Procedure]


@node
class Rows(Node):
    """`3`, `1..6` or `01-50`, as written: the checker knows when `00` is 100."""

    low: int
    high: int


@node
class Thing(Node):
    """`kind name "Title" copies 4 in table rows:`"""

    kind: Name
    name: Name
    title: Text | None
    copies: int | None
    table: Name | None
    rows: list[Rows]
    block: Block


@node
class Kind(Node):
    """`kind name is parent:`"""

    name: Name
    parent: Name | None
    block: Block


@node
class Enum(Node):
    """`enum name: members`"""

    name: Name
    members: list[Name]


@node
class TableRow(Node):
    """`rows: value`"""

    rows: list[Rows]
    value: Expression


@node
class Table(Node):
    """`table name "Title": die of kind`"""

    name: Name
    title: Text | None
    die: Expression  # dice and numbers, joined by + - and *
    kind: Name
    rows: list[TableRow]


@node
class Renamed(Node):
    """`renamed old to new`, each a name, or an owner and its field."""

    old: list[Name]
    new: list[Name]


@node
class Panel(Node):
    """`panel name:`"""

    name: Name
    body: Body


@node
class Anytime(Node):
    """`anytime:`. Its name is that word, and its body is one menu."""

    name: Name
    body: Body


@node
class Always(Node):
    """`always test`"""

    test: Expression


@node
class Test(Node):
    """`test "title":`"""

    title: str
    body: Body


@node
class Use(Node):
    """`use name`, or `use "path"`."""

    target: str
    is_path: bool


@node
class AmendThing(Node):
    """`amend name "Title":`"""

    name: Name
    title: Text | None
    block: Block


@node
class Amend(Node):
    """`amend var`, `amend def` or `amend procedure`."""

    replacement: Var | Def | Procedure


@dataclass(eq=False)
class File:
    """One parsed file."""

    source: Source
    _layout: Layout | None  # None until it is asked for, after an edit
    declarations: list[Node]
    diagnostics: list[Diagnostic]
    # Names that a line with a syntax error may have declared, so they are not reported as unknown.
    doubtful_names: set[str]
    # Declarations whose indentation had to be guessed, so errors in their nesting are not reported.
    doubtful_spans: list[SourceRange]
    # Part of it was given up on, or a `use` was not understood, so it may declare any name.
    incomplete: bool = False

    @property
    def layout(self) -> Layout:
        self._layout = self._layout or split_lines(self.source)
        return self._layout
