"""Every text that a player can read, in the order that a reader would meet it.

The story's own declaration comes first. Files follow in the order that play first leads to them,
each read from top to bottom, and then the files that nothing leads to. Endings come last.
"""

from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Member, Package, Routine, Symbol, Table, Thing, Variable
from wutherwyld.diagnostics.source import Source
from wutherwyld.syntax import nodes

# The first four are the styles of `nodes.Show`. A "string" is any other text in quotes.
Role = Literal["prose", "more", "note", "line", "title", "question", "option", "string"]

_NOT_READ = ("cover", "language", "ifid", "website")  # fields of a story that hold no words


class Passage(NamedTuple):
    """A paragraph, a line or a string. The strings inside its insertions are part of it."""

    text: nodes.Text
    role: Role
    depth: int  # how many options it is under


class Section(NamedTuple):
    """The text of one declaration."""

    name: nodes.Name
    passages: list[Passage]


def sections(program: Program, package: Package) -> list[Section]:
    """The text of one story of a program that has no errors. Check it with `tests=False`."""
    ranks = _file_ranks(program)
    own = (file for file in package.files if not package.is_for_tests(file.source))
    files = sorted(own, key=lambda file: ranks.get(file.source, len(ranks)))
    found = []
    for declaration in (declaration for file in files for declaration in file.declarations):
        if name := _name_of(declaration):
            title = getattr(declaration, "title", None)
            passages = list(_passages(program, declaration, title, 0))
            found += [Section(name, passages)] if passages else []

    def place(section: Section) -> int:
        thing = program.meaning.get(section.name)
        return -1 if thing and thing is package.story else _is_ending(program, thing)

    return sorted(found, key=place)


def written_order(node: nodes.Node) -> list[nodes.Node]:
    """A node's children. Only an expression lists them in another order: `a if test else b`."""
    below = list(node.children())
    return (
        sorted(below, key=lambda n: n.span.start) if isinstance(node, nodes.Expression) else below
    )


def _name_of(declaration: nodes.Node) -> nodes.Name | None:
    """None for a test, an `always`, a `use` or a `renamed`, which show the player nothing."""
    named = declaration.replacement if isinstance(declaration, nodes.Amend) else declaration
    return getattr(named, "name", None)


def _passages(
    program: Program, node: nodes.Node, title: nodes.Text | None, depth: int
) -> Iterator[Passage]:
    below = written_order(node)
    match node:
        case nodes.Text():
            yield Passage(node, "title" if node is title else "string", depth)
            return
        case nodes.Show():
            yield Passage(node.text, node.style, depth)
            return
        case nodes.Menu(question=nodes.Text() as question):
            yield Passage(question, "question", depth)
            below.remove(question)
        case nodes.Option():
            yield Passage(node.label, "option", depth)
            below.remove(node.label)
            depth += 1
        case nodes.Call() if node in program.media:
            below = [*node.arguments[1:]]  # the first is a path
        case nodes.Setting(name=name) if name.name in _NOT_READ:
            field = program.meaning.get(name)
            if isinstance(field, Member) and not field.origin.package.home:
                return
    for child in below:
        yield from _passages(program, child, title, depth)


def _file_ranks(program: Program) -> dict[Source, int]:
    """Numbers the files as a depth-first walk from the story reaches them."""
    ranks: dict[Source, int] = {}
    seen: set[Symbol] = set()
    pending = deque[Symbol](filter(None, [program.root.story]))
    while pending:
        if (symbol := pending.pop()) not in seen:
            seen.add(symbol)
            if isinstance(symbol, Thing | Table) or symbol.noun == "procedure":
                ranks.setdefault(symbol.span.source, len(ranks))
            for lead in reversed(list(_leads(program, symbol))):
                # A game can end on its first page, but nobody reads the ending next.
                (pending.appendleft if _is_ending(program, lead) else pending.append)(lead)
    return ranks


def _is_ending(program: Program, symbol: Symbol | None) -> bool:
    return isinstance(symbol, Thing) and symbol.is_a(program.builtin_kind("ending"))


def _leads(program: Program, symbol: Symbol) -> Iterator[Symbol]:
    match symbol:
        case Table():
            yield from (thing for _, thing in sorted(symbol.entries, key=lambda e: e[0].start))
        case Thing():
            yield from sorted(symbol.members.values(), key=lambda member: member.span.start)
        case Variable():
            yield symbol.initial
        case Routine():
            for top in symbol.final.code:
                yield from _named_in(program, top)


def _named_in(program: Program, node: nodes.Node) -> Iterator[Symbol]:
    """What some code hands on or runs. To test for a thing, or print it, leads nowhere."""
    if isinstance(node, nodes.Name) and node in program.meaning:
        yield program.meaning[node]
    elif not isinstance(node, nodes.Comparison | nodes.Text):
        for child in node.children():
            yield from _named_in(program, child)
