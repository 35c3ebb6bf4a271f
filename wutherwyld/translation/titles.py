"""Spells out the titles that a text inserts.

A story that changes "Health -1" to "{title(health)} -1" shows what it did before, so the text keeps
its translation.
"""

from collections.abc import Sequence

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Thing
from wutherwyld.syntax import nodes


def with_titles(
    run: Sequence[nodes.Expression], program: Program, *, first: bool = False
) -> list[nodes.Expression]:
    """With `first`, each title is the one that it had before any `amend`."""
    return [
        nodes.Text(top.span, [_title(piece, program, first) or piece for piece in top.pieces])
        if isinstance(top, nodes.Text)
        else top
        for top in run
    ]


def _title(piece: str | nodes.Expression, program: Program, first: bool) -> str:
    """The title that an insertion gives, if that is plain words."""
    if isinstance(piece, str):
        return ""
    thing, variables = program.referent(piece), program.titled_by(piece)
    title = thing.title if isinstance(thing, Thing) else variables[0].title if variables else None
    while first and title and title.replaces:
        title = title.replaces
    match title.formula if title and not variables[1:] else None:
        case nodes.Text(pieces=[str(words)]):
            return words
    return ""
