"""Draws a story's links as Graphviz DOT.

Items and abilities are tested for all over a story, and an arrow for each would bury the plot.
So in a large graph, what a thing gives, takes and needs is written in its box instead.
"""

import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from zlib import crc32

from wutherwyld.authoring.links import (
    GIVES,
    GOES,
    NEEDS,
    PLAYS,
    QUEUES,
    ROLLS,
    TAKES,
    Link,
    is_active,
    links_of,
    own_links,
)
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Copies, Kind, Shape, Symbol, Table, Thing
from wutherwyld.check.types import a
from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.spelling import did_you_mean
from wutherwyld.syntax import nodes
from wutherwyld.text.emphasis import unmarked

_MAX_ARROWS = 60
_LINE = 44
# Graphviz rejects any word or stretch of text over 16 KB, and a box should be readable anyway.
_LONGEST = 200
_ARROWS = {
    PLAYS: 'color="#333333"',
    GOES: 'color="#333333", arrowhead=vee, penwidth=1.5',
    QUEUES: 'color="#1f5fa8", fontcolor="#1f5fa8"',
    GIVES: 'color="#2b7a3d", fontcolor="#2b7a3d"',
    TAKES: 'color="#2b7a3d", fontcolor="#2b7a3d", style=dashed',
    NEEDS: 'color="#777777", fontcolor="#666666", style=dashed',
    ROLLS: 'color="#333333", style=bold',
}
_OTHER_ARROW = 'color="#b03a2e", fontcolor="#b03a2e"'
_FILLS = ("#fff4d6", "#dcebfa", "#fbe0dc", "#e0f2df", "#ebe2f6", "#dcf3f1", "#f6e3ee", "#ededed")
_ENTITIES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\\": "\\\\"}
    | dict.fromkeys("\ufffe\uffff", "\ufffd")  # not allowed in XML, which a label is
)


def whole(program: Program) -> str:
    """What this story declares or amends, and all that those things lead to."""
    things = [thing for thing in program.things if _written_here(thing, program)]
    links, notes = own_links(program, things), []
    # A thing that is amended only in its words, as for a title page, is no part of the plot.
    leading = {link.source for link in links}
    things = [thing for thing in things if thing in leading or _runs_here(thing, program)]
    if not things and (story := program.root.story):
        things = [thing for thing in program.things if thing.package is story.package]
        links = links_of(program, things)
    if len(links) > _MAX_ARROWS:
        notes = [link for link in links if link.verb in (GIVES, TAKES, NEEDS)]
        links = [link for link in links if link.verb not in (GIVES, TAKES, NEEDS)]
        only_noted = {n.target for n in notes} - {link.source for link in (*links, *notes)}
        scene = program.builtin_kind("scene")
        things = [thing for thing in things if thing not in only_noted or thing.is_a(scene)]
    placed = {thing for table in program.tables for _, thing in table.entries}
    things = [thing for thing in things if is_active(thing) or thing in placed]
    return _Drawing(program, things, links, notes).dot()


def around(program: Program, name: str) -> str:
    """One thing, with all that leads to it and all that it leads to."""
    centre = _find(program, unicodedata.normalize("NFC", name))
    links = links_of(program, program.things)
    near = [link for link in links if link.source in centre or link.target in centre]
    return _Drawing(program, centre, near, []).dot(centre)


def _written_here(thing: Thing, program: Program) -> bool:
    anytime = program.anytime if thing is program.root.story else []
    return any(each.package is program.root for each in (thing, *thing.members.values(), *anytime))


def _runs_here(thing: Thing, program: Program) -> bool:
    parts = (member for member in thing.members.values() if member.noun in ("body", "part"))
    return any(symbol.package is program.root for symbol in (thing, *parts))


def _find(program: Program, name: str) -> list[Thing]:
    # The last story first, as its names hide the others'. Private names count here.
    known = {key: symbol for package in program.packages for key, symbol in package.own.items()}
    match known.get(name):
        case Thing() as thing:
            return [thing]
        case Copies(things=things):
            return list(things)
        case Table(entries=entries):
            return [thing for _, thing in entries]
        case Symbol(noun=noun):
            raise Error(f"`{name}` is {a(noun)}. Give the name of a thing or a table.")
    names = [key for key, symbol in known.items() if isinstance(symbol, Thing | Copies | Table)]
    titled = [t.name for t in program.things if written_title(t).casefold() == name.casefold()]
    hint = f"Did you mean `{titled[0]}`?" if titled else did_you_mean(name, names)
    raise Error(f"There is no thing called `{name}`. {hint}".strip())


class _Drawing:
    def __init__(
        self, program: Program, things: list[Thing], links: list[Link], notes: list[Link]
    ) -> None:
        self.program, self.links = program, links
        ends = {*things, *(end for link in links for end in (link.source, link.target))}
        self.things = [thing for thing in program.things if thing in ends]
        # A thing in several tables is drawn in the first.
        self.rows: dict[Thing, tuple[Table, str]] = {}
        for table in program.tables:
            for rows, thing in sorted(table.entries, key=lambda entry: entry[0].start):
                if thing in ends:
                    home, earlier = self.rows.get(thing, (table, ""))
                    if home is table:
                        written = f"{rows[0]}..{rows[-1]}" if rows[1:] else rows[0]
                        self.rows[thing] = table, f"{earlier}, {written}".lstrip(", ")
        self.tables = [
            table
            for table in program.tables
            if table in ends or any(home is table for home, _ in self.rows.values())
        ]
        self.notes: dict[Thing, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for source, verb, target in notes:
            self.notes[source][verb].append(written_title(target))
        kinds = dict.fromkeys(_kind(thing) for thing in (*self.rows, *self.things))
        self.fills = {kind: _FILLS[n % len(_FILLS)] for n, kind in enumerate(kinds)}

    def dot(self, centre: Iterable[Thing] = ()) -> str:
        body = "\n".join(f"    {line}" for line in self._lines(centre))
        return f"digraph story {{\n{body}\n}}"

    def _lines(self, centre: Iterable[Thing]) -> Iterator[str]:
        yield "graph [rankdir=LR, compound=true, nodesep=0.12, ranksep=0.5, fontname=Helvetica]"
        yield 'node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=12]'
        yield "edge [fontname=Helvetica, fontsize=10, arrowsize=0.7]"
        anchors: dict[Symbol, str] = {}
        for table in self.tables:
            inside = [thing for thing, (home, _) in self.rows.items() if home is table]
            heading = f"<b>{_text(written_title(table))}</b>"
            if not inside:
                yield f"{self._id(table)} [label=<{heading}>, shape=tab, style=solid]"
                continue
            anchors[table] = self._id(inside[len(inside) // 2])
            yield f"subgraph {self._id(table, 'cluster_')} {{"
            yield f'    graph [label=<{heading}>, style=filled, color="#f3f3f0"]'
            yield from (f"    {self._box(thing)}" for thing in inside)
            yield "}"
        yield from (self._box(thing) for thing in self.things if thing not in self.rows)
        yield from (f"{self._id(thing)} [penwidth=3]" for thing in centre)
        verbs: dict[tuple[Thing, Symbol], list[str]] = defaultdict(list)
        for source, verb, target in self.links:
            verbs[source, target].append(verb)
        for (source, end), words in verbs.items():
            style = _ARROWS.get(min(words, key=lambda word: word == NEEDS), _OTHER_ARROW)
            if end in anchors and self.rows.get(source, (None,))[0] is not end:
                style += f", lhead={self._id(end, 'cluster_')}"
            arrow = f"{self._id(source)} -> {anchors.get(end) or self._id(end)}"
            yield f'{arrow} [label="{_shortened(", ".join(words))}", {style}]'

    def _box(self, thing: Thing) -> str:
        kind = _kind(thing)
        row = f", row {self.rows[thing][1]}" if thing in self.rows else ""
        lines = [_shortened(f"{kind} {thing}{row}")]
        for verb, titles in sorted(self.notes[thing].items()):
            lines += textwrap.wrap(f"{verb}: {', '.join(titles)}", _LINE, subsequent_indent="   ")
        title = "".join(map(_left, textwrap.wrap(written_title(thing), _LINE)))
        label = f'<b>{title}</b><font point-size="10">{"".join(map(_left, lines))}</font>'
        return f'{self._id(thing)} [label=<{label}>, fillcolor="{self.fills[kind]}"]'

    def _id(self, symbol: Symbol, prefix: str = "") -> str:
        """A node's id: its name, and its story's number if this story cannot see it by name."""
        order = self.program.packages.index(symbol.package)
        story = "" if self.program.root.find(symbol.name) is symbol else f" {order}"
        name = symbol.name
        if len(name) > _LONGEST:
            name = f"{_shortened(name)}{crc32(name.encode()):08x}"
        return f'"{prefix}{name}{story}"'


def _kind(thing: Thing) -> Shape:
    """The nearest kind that a reader would know by name."""
    kinds = (shape for shape in thing.lineage() if isinstance(shape, Kind) and not shape.of_copies)
    return next(kind for kind in kinds if not kind.name.startswith("_"))


def written_title(symbol: Thing | Table) -> str:
    """A title as it is written, since no game is in play to fill in its insertions."""
    title = symbol.title.formula if symbol.title else None
    pieces = title.pieces if isinstance(title, nodes.Text) else []
    written = "".join(p if isinstance(p, str) else f"{{{p.span.text}}}" for p in pieces)
    name = symbol.name.replace("_", " ").strip() or symbol.name
    return _shortened(unmarked(written).strip() or name)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _left(line: str) -> str:
    return f'{_text(line)}<br align="left"/>'


def _text(text: str) -> str:
    return printable(text).translate(_ENTITIES)
