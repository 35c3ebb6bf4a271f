"""From a name to its declaration, and from a declaration to its uses."""

from collections.abc import Iterable
from pathlib import Path

from wutherwyld.authoring.lsp.workspace import Document, real
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Builtin, Local, Shape, Symbol
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.syntax import nodes


def symbol_at(document: Document, offset: int) -> tuple[SourceRange, Symbol] | None:
    """The name that the cursor is in or just after, and what it stands for."""
    cursor = SourceRange(document.file.source, offset, offset)
    for name, symbol in document.program.meaning.items():
        if name.span.holds(cursor):
            if name.name == "self" and isinstance(symbol, Local) and isinstance(symbol.type, Shape):
                return name.span, symbol.type
            if isinstance(symbol, Builtin) and symbol.name == "original":
                runs = document.program.originals.items()
                return name.span, next((r for n, r in runs if n.span[:2] == name.span[:2]), symbol)
            return name.span, symbol
    return None


def definition(document: Document, offset: int) -> SourceRange | None:
    if found := symbol_at(document, offset):
        name, symbol = found
        # From a replacement's own name, go on to what it replaces.
        symbol = symbol.origin if symbol.span == name else symbol
        return symbol.span if symbol.package.home else None
    return _used_story(document, offset)


def references(symbol: Symbol, programs: Iterable[Program], declaration: bool) -> list[SourceRange]:
    """Every mention of a symbol in these stories, each place once."""
    wanted = symbol.origin
    declared_at, found = place(wanted.span), {}
    for program in programs:
        # Each program has symbols of its own, so across programs they are known by place.
        namesakes = {s.origin for s in program.meaning.values() if s.name == wanted.name}
        same = {other for other in namesakes if place(other.span) == declared_at}
        built_in = [file.source for file in program.packages[0].files]
        for name, meant in program.meaning.items():
            if meant.origin in same and name.span.source not in built_in:
                found[place(name.span)] = name.span
    if not declaration:
        found.pop(declared_at, None)
    return [found[place] for place in sorted(found)]


def place(span: SourceRange) -> tuple[Path, int]:
    return real(span.source.path), span.start


def _used_story(document: Document, offset: int) -> SourceRange | None:
    """The start of the story that a `use` line at the cursor names."""
    root, cursor = document.program.root, SourceRange(document.file.source, offset, offset)
    uses = [node for node in root.declarations() if isinstance(node, nodes.Use)]
    # A story that was not found is left out of `root.uses`, and then the two do not pair up.
    for use, used in zip(uses, root.uses, strict=True) if len(uses) == len(root.uses) else ():
        if use.span.holds(cursor) and used.files:
            sources = [file.source for file in used.files]
            main = min(sources, key=lambda source: Path(source.path).name.lower() != "main.wyld")
            return SourceRange(main, 0, 0)
    return None
