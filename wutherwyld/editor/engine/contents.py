"""A story's table of contents: what its own files declare."""

from collections.abc import Iterator
from typing import NamedTuple

from wutherwyld.authoring.graph import written_title
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import BODY, Routine, Thing
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.syntax import nodes


class Entry(NamedTuple):
    kind: str  # the word that declares it
    name: str
    title: str
    place: SourceRange
    plays: bool


def contents_of(program: Program) -> Iterator[Entry]:
    """In the order of the files. The story may have errors."""
    for node in program.root.declarations():
        kind = node.span.text.partition(" ")[0]
        name = getattr(node.replacement if isinstance(node, nodes.Amend) else node, "name", None)
        if isinstance(node, nodes.Test):
            yield Entry(kind, node.title, node.title, node.span, True)
        elif isinstance(name, nodes.Name):
            thing = program.meaning.get(name)
            title = written_title(thing) if isinstance(thing, Thing) else name.name
            plays = isinstance(thing, Thing) and _has_body(thing)
            yield Entry(kind, name.name, title, name.span, plays)


def _has_body(thing: Thing) -> bool:
    body = thing.find(BODY)
    return isinstance(body, Routine) and bool(body.body)
