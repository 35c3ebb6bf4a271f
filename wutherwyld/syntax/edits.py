"""Keeps a file's tree up to date, reading only the declarations that an edit touches.

The tree is changed in place, so that what is known of its other nodes stays true.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import span_of
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax import nodes
from wutherwyld.syntax.declarations import parse_file

# Mistakes that cannot change how any other declaration is read, as a bad indent or bracket can.
_LOCAL = {
    Code.SYNTAX, Code.BARE_PROSE, Code.CURLY_QUOTE, Code.RESERVED_WORD, Code.UNKNOWN_TAG,
    Code.ENCODING,
}  # fmt: skip
_new = tuple.__new__  # a third of the time of calling a NamedTuple's class


class NewBody(NamedTuple):
    body: nodes.Body  # the list that was always there, with its new statements
    removed: list[nodes.Node]


class Edit(NamedTuple):
    before: Source
    file: nodes.File
    bodies: list[NewBody] | None  # None if more changed than bodies, and words in quotes
    reworded: set[nodes.Node]  # outside the bodies, the expressions that are written differently
    moved: Callable[[SourceRange], SourceRange]  # where a node that was kept is now


def nodes_in(body: nodes.Body) -> list[nodes.Node]:
    """All but the names that it declares for the rest of the story, which outlast an edit."""
    declared = {tag.name for tag in _declaring(body)}
    return [node for node in _walk(body) if node not in declared]


class EditedFile:
    def __init__(self, source: Source, tests: bool) -> None:
        self.file, self._tests = parse_file(source, tests=tests), tests
        self._walked: dict[nodes.Node, list[nodes.Node]] = {}  # by declaration
        self._is_sound: bool | None = None

    def edit(self, source: Source) -> Edit:
        old = self.file
        first, last, new = self._read_part(source) or self._read_whole(source)
        kept = old.declarations
        start = kept[first].span.start if first else 0
        end = kept[last].span.start if kept[last:] else len(old.source.text) + 1
        grown = len(source.text) - len(old.source.text)
        _shift(self._nodes(kept[:first]), source, 0)
        _shift(self._nodes(kept[last:]), source, grown)
        for declaration in kept[first:last]:
            self._walked.pop(declaration, None)
        graft = _Graft()
        bodies = graft.make() if graft.fits(kept[first:last], new.declarations) else None
        if bodies is None:
            kept = [*kept[:first], *new.declarations, *kept[last:]]
        self.file = replace(new, declarations=kept)

        def moved(span: SourceRange) -> SourceRange:
            if start <= span.start < end:
                return graft.spans.get(span, span)
            by = grown * (span.start >= end)
            return SourceRange(source, span.start + by, span.end + by)

        return Edit(old.source, self.file, bodies, graft.reworded, moved)

    def _nodes(self, declarations: list[nodes.Node]) -> Iterator[nodes.Node]:
        for declaration in declarations:
            if declaration not in self._walked:
                self._walked[declaration] = [*declaration.walk()]
            yield from self._walked[declaration]

    def _read_whole(self, source: Source) -> tuple[int, int, nodes.File]:
        self._is_sound = None
        return 0, len(self.file.declarations), parse_file(source, tests=self._tests)

    def _read_part(self, source: Source) -> tuple[int, int, nodes.File] | None:
        """Which declarations give way to which, if those can be read apart from the rest."""
        old, text, was = self.file, source.text, self.file.source.text
        if self._is_sound is None:
            self._is_sound = _is_sound(old, self._nodes(old.declarations))
        if not self._is_sound or (len(text) > limits.LINES and text.count("\n") >= limits.LINES):
            return None
        same_start = _shared(was, text)
        same_end = _shared(was[same_start:][::-1], text[same_start:][::-1])
        # The earlier mistakes are read again too, so that all of the file's are in this part.
        touched = [same_start, len(was) - same_end, *(span_of(d).start for d in old.diagnostics)]
        starts = [declaration.span.start for declaration in old.declarations]
        first = max(bisect_left(starts, min(touched)) - 1, 0)
        last = bisect_right(starts, max(touched))
        start = starts[first] if first else 0
        end = starts[last] + len(text) - len(was) if starts[last:] else len(text)
        above = "\n" * text.count("\n", 0, start)  # for messages that give a line's number
        part = parse_file(Source(source.path, above + text[start:end]), tests=self._tests)
        if not _is_sound(part, inside := [*_walk(part.declarations)]):
            return None
        _shift(inside, source, by := start - len(above))
        found = [
            replace(each, _span=SourceRange(source, span.start + by, span.end + by))
            for each in part.diagnostics
            for span in [span_of(each)]
        ]
        return first, last, replace(part, source=source, diagnostics=found, _layout=None)


def _is_sound(file: nodes.File, inside: Iterable[nodes.Node]) -> bool:
    """Whether each of its declarations reads the same, whatever stands round it."""
    if file.incomplete or file.doubtful_spans or {d.code for d in file.diagnostics} - _LOCAL:
        return False
    return nodes.Armless not in map(type, inside)  # it may be a line whose indent slipped


def _shared(one: str, other: str) -> int:
    """How many characters two texts begin with alike."""
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: not other.startswith(one[:length]))


def _shift(moving: Iterable[nodes.Node], source: Source, by: int) -> None:
    for node in moving:
        _, start, end = node.span
        node.span = _new(SourceRange, (source, start + by, end + by))


def _walk(tops: Iterable[nodes.Node]) -> Iterator[nodes.Node]:
    return (node for top in tops for node in top.walk())


def _declaring(body: nodes.Body) -> list[nodes.As]:
    return [node for node in _walk(body) if isinstance(node, nodes.As)]


class _Graft:
    """Puts the bodies and words of new declarations into old ones that are otherwise the same."""

    def __init__(self) -> None:
        self.spans: dict[SourceRange, SourceRange] = {}  # old to new, of the nodes that are kept
        self.reworded: set[nodes.Node] = set()
        self._kept: list[tuple[nodes.Node, nodes.Node]] = []
        self._bodies: list[tuple[nodes.Body, nodes.Body]] = []

    def fits(self, old: object, new: object) -> bool:
        if isinstance(old, list) and isinstance(new, list):
            return len(old) == len(new) and all(map(self.fits, old, new))
        if not (isinstance(old, nodes.Node) and isinstance(new, nodes.Node)):
            return type(old) is type(new) and old == new  # `1 == True`
        self._kept.append((old, new))
        if isinstance(old, nodes.Text) and isinstance(new, nodes.Text):
            inserted = ([None if type(p) is str else p for p in t.pieces] for t in (old, new))
            return self.fits(*inserted)
        fields: tuple[str, ...] = old.__match_args__
        return type(old) is type(new) and all(
            (self._body_fits if field == "body" else self.fits)(
                getattr(old, field), getattr(new, field)
            )
            for field in fields[1:]
        )

    def _body_fits(self, old: nodes.Body, new: nodes.Body) -> bool:
        self._bodies.append((old, new))
        names = ([tag.name for tag in _declaring(body)] for body in (old, new))
        return bool(old) == bool(new) and self.fits(*names)  # with no lines, a thing has no body

    def make(self) -> list[NewBody]:
        for kept, new in self._kept:
            if isinstance(kept, nodes.Expression) and kept.span.text != new.span.text:
                self.reworded.add(kept)
            if isinstance(kept, nodes.Text) and isinstance(new, nodes.Text):
                pairs = zip(kept.pieces, new.pieces, strict=True)
                kept.pieces = [now if isinstance(now, str) else was for was, now in pairs]
            self.spans[kept.span] = kept.span = new.span
        made = [NewBody(old, nodes_in(old)) for old, _ in self._bodies]
        for old, statements in self._bodies:
            for was, now in zip(_declaring(old), _declaring(statements), strict=True):
                now.name = was.name
            old[:] = statements
        return made
