"""A file's declarations, with the fields, options and parts inside them."""

from collections.abc import Iterable, Iterator

from lsprotocol.types import DocumentSymbol, SymbolKind

from wutherwyld.authoring.lsp.positions import Positions
from wutherwyld.check.flow import blocks_in
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.syntax import nodes


def outline(declarations: Iterable[nodes.Node], positions: Positions) -> list[DocumentSymbol]:
    entries = []
    for node in declarations:
        if described := _described(node):
            name, place, detail, kind = described
            end = max(below.span.end for below in node.walk())
            entry = DocumentSymbol(
                name=name.strip() or detail,  # editors refuse an empty name
                detail=detail,
                kind=kind,
                range=positions.range(node.span._replace(end=end)),
                selection_range=positions.range(place),
                children=outline(_inside(node), positions),
            )
            entries.append(entry)
    return entries


def _described(node: nodes.Node) -> tuple[str, SourceRange, str, SymbolKind] | None:
    match node:
        case nodes.Option(label=label):
            detail = f"option {node.name.name}" if node.name else "option"
            return label.span.text, label.span, detail, SymbolKind.Event
        case nodes.Test():
            return node.title, node.span, "test", SymbolKind.Boolean
        case nodes.Renamed():
            return node.span.text.split(None, 1)[1], node.span, "renamed", SymbolKind.Key
        case nodes.Thing(name=name, title=title):
            detail = f"{node.kind.name} {title.span.text}" if title else node.kind.name
            kind = SymbolKind.Object
        case nodes.Amend(replacement=replacement):
            name, detail, kind = replacement.name, "amend", SymbolKind.Operator
        case nodes.AmendThing(name=name):
            detail, kind = "amend", SymbolKind.Operator
        case nodes.Kind(name=name):
            detail, kind = "kind", SymbolKind.Class
        case nodes.Enum(name=name):
            detail, kind = "enum", SymbolKind.Enum
        case nodes.Table(name=name):
            detail, kind = "table", SymbolKind.Array
        case nodes.Anytime(name=name):
            detail, kind = "options", SymbolKind.Event
        case nodes.Panel(name=name):
            detail, kind = "panel", SymbolKind.Interface
        case nodes.Var(name=name):
            detail, kind = "var", SymbolKind.Variable
        case nodes.Def(name=name):
            detail, kind = "def", SymbolKind.Constant
        case nodes.Procedure(name=name):
            detail, kind = node.span.text.split()[0], SymbolKind.Function
        case _:
            return None
    return name.name, name.span, detail, kind


def _inside(node: nodes.Node) -> list[nodes.Node]:
    match node:
        case nodes.Thing(block=block) | nodes.Kind(block=block) | nodes.AmendThing(block=block):
            return [*block.fields, *_options(block.body), *block.parts]
        case nodes.Procedure(body=body) | nodes.Option(body=body) | nodes.Anytime(body=body):
            return [*_options(body)]
        case nodes.Amend():
            return _inside(node.replacement)
    return []


def _options(body: nodes.Body) -> Iterator[nodes.Option]:
    """The outermost options in a body."""
    for statement in body:
        blocks = blocks_in(statement)
        if isinstance(statement, nodes.Menu):
            yield from statement.options
            blocks = blocks[len(statement.options) :]
        for block in blocks:
            yield from _options(block)
