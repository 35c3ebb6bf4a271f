"""Finds the names that a player may read, because what they name has no title."""

from collections.abc import Iterator

from wutherwyld.check.scope import typed_by
from wutherwyld.check.symbols import Enum, Kind, Routine, Symbol, Variable
from wutherwyld.check.types import Type
from wutherwyld.syntax import nodes
from wutherwyld.translation.story_tree import StoryTree


def shown_names(tree: StoryTree) -> list[Symbol]:
    by_type = (s for type_ in dict.fromkeys(_shown_types(tree)) for s in tree.symbols_of(type_))
    found = dict.fromkeys([*by_type, *_shown_by_engine(tree)])
    return [symbol for symbol in found if not getattr(symbol, "title", None)]


def _shown_types(tree: StoryTree) -> Iterator[Type]:
    program = tree.program
    for node in tree.routines:
        yield from tree.shown_by(node)
    # A change to a titled variable is announced with its value.
    yield from filter(None, (typed_by(v).result for v in program.variables if v.title))
    # Odds give a roll's results, and the things that it was given.
    for routine in program.routines:
        if routine.formula is None and isinstance(routine.result, Enum):
            yield routine.result
            yield from (
                p.type for p in routine.locals_in if p.type and not isinstance(p.type, Enum)
            )
    yield program.builtin_kind("ending")


def _shown_by_engine(tree: StoryTree) -> Iterator[Symbol]:
    """What is paid with or given to `title`, and what `help` lists."""
    program = tree.program
    for node in tree.routines:
        yield from program.titled_by(node)
        if isinstance(node, nodes.Pay) and isinstance(
            paid := program.referent(node.purse), Variable
        ):
            yield paid.origin
    for thing in program.things:
        helpful = [shape for shape in thing.lineage() if "help" in shape.members]
        if helpful and _has_words(helpful[0].members["help"]):
            yield thing
            yield from [shape for shape in helpful if isinstance(shape, Kind)][-1:]


def _has_words(member: Symbol) -> bool:
    formula = member.final.formula if isinstance(member, Routine | Variable) else None
    return formula is not None and not (isinstance(formula, nodes.Text) and not formula.pieces)
