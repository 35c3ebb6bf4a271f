"""What is written inside a routine, as objects: its statements, options and sites."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from wutherwyld.compiled import story as compiled
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.runtime import outlines
from wutherwyld.runtime.symbols import Routine
from wutherwyld.text.emphasis import EM_OFF, EM_ON, STRONG_OFF, STRONG_ON

_MARKS = {"emphasis": (EM_ON, EM_OFF), "strong": (STRONG_ON, STRONG_OFF)}


def pieces_of(spans: Sequence[compiled.TextSpan]) -> list[str | int]:
    """A text as words with their emphasis marks, and the numbers of the insertions between."""
    pieces: list[str | int] = []
    for span in spans:
        more: list[str | int] = [span] if not isinstance(span, dict) else []
        for style, inner in span.items() if isinstance(span, dict) else ():
            more += (_MARKS[style][0], *pieces_of(inner), _MARKS[style][1])
        for piece in more:
            if pieces and isinstance(piece, str) and isinstance(last := pieces[-1], str):
                pieces[-1] = last + piece
            else:
                pieces.append(piece)
    return pieces


def constant_text(spans: Sequence[compiled.TextSpan]) -> str:
    return "".join(map(str, pieces_of(spans)))


@dataclass(eq=False, repr=False)
class Line:
    """A statement, a branch, an arm or an option, where it stands in its routine's outline."""

    body: Body
    item: outlines.Item
    path: outlines.Path
    parent: Line | None
    span: SourceRange

    @property
    def sort(self) -> str:
        """One of the letters in `compiled.outlines`."""
        return self.item.sort

    @property
    def around(self) -> list[Line]:
        """The lines that this one is written inside, innermost first."""
        return [self.parent, *self.parent.around] if self.parent else []


@dataclass(eq=False, repr=False)
class WrittenOption:
    """An option as it stands in the story, however many times a menu offers it."""

    body: Body
    declared: compiled.Option

    @cached_property
    def line(self) -> Line:
        return self.body.lines[self.declared["item"]]

    @property
    def span(self) -> SourceRange:
        return self.line.span

    @property
    def label(self) -> str:
        """As it is written."""
        return self.body.span(self.declared["label"]).text

    @property
    def names(self) -> list[str]:
        """Its name, if it has one, and then any that it had before."""
        return self.declared.get("names", [])


@dataclass(eq=False, repr=False)
class Site:
    """Where a routine can be waiting: at a menu, or for a call to come back."""

    body: Body
    declared: compiled.Site

    @property
    def line(self) -> Line:
        return self.body.lines[self.declared["item"]]

    @property
    def span(self) -> SourceRange:
        """Of the menu, or of what is being called."""
        return self.body.span(self.declared["place"])

    @property
    def locals(self) -> list[compiled.LiveLocal]:
        numbers = self.body.compiled["blocks"][self.declared["block"]]["locals"]
        return [self.body.live[number] for number in numbers]


class Vary(NamedTuple):
    """One `vary`, as the key of its count."""

    body: Body
    item: int
    number: int  # on its line, from 1


class Probe(NamedTuple):
    body: Body
    number: int

    @property
    def declared(self) -> compiled.Probe:
        return self.body.compiled["probes"][self.number]

    @property
    def span(self) -> SourceRange:
        return self.body.span(self.declared["place"])


class Body:
    def __init__(self, routine: Routine, body: compiled.Body, sources: Sequence[Source]) -> None:
        self.routine, self.compiled, self._sources = routine, body, sources
        self.options = [WrittenOption(self, option) for option in body.get("options", ())]
        self.sites = [Site(self, site) for site in body.get("sites", ())]
        self.varies = [Vary(self, *vary) for vary in body.get("varies", ())]
        self.live = {local["number"]: local for local in body.get("live", ())}

    def span(self, place: int) -> SourceRange:
        file, start, end = self.compiled["places"][place]
        return SourceRange(self._sources[file], start, end)

    @cached_property
    def outline(self) -> outlines.Item:
        outline = outlines.parse(self.compiled["outline"], {})
        assert outline is not None
        return outline

    @cached_property
    def lines(self) -> list[Line]:
        """Each before those that are inside it."""
        lines: dict[tuple[int, ...], Line] = {}
        _, *items = self.outline.walk()
        for (item, path), place in zip(items, self.compiled["items"], strict=True):
            parent = lines.get(tuple(path[:-1]))
            lines[tuple(path)] = Line(self, item, path, parent, self.span(place))
        return list(lines.values())

    def line_at(self, path: outlines.Path) -> Line:
        return next(line for line in self.lines if line.path == path)
