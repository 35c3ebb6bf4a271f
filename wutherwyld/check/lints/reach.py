"""Things that nothing leads to, and things that are tested for but never given."""

from collections.abc import Iterator

from wutherwyld.check.graphs import flood
from wutherwyld.check.lints.subject import Subject
from wutherwyld.check.lints.survey import Mention, Use
from wutherwyld.check.report import listed, place_of
from wutherwyld.check.symbols import (
    Copies,
    Kind,
    Routine,
    Shape,
    Symbol,
    Table,
    Thing,
    Variable,
)
from wutherwyld.check.types import described

# A symbol, and whether play can get hold of it or only look at it. Of a kind, that is said of
# all its things, and None means only that its own members are in use.
_Step = tuple[Symbol, bool | None]
_ONLY_WATCH = ("panel", "always")


class Reach:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.program = subject, subject.program
        self._below: dict[Shape, list[Shape]] = {}
        for shape in {shape: None for thing in self.program.things for shape in thing.lineage()}:
            if shape.parent:
                self._below.setdefault(shape.parent, []).append(shape)
        self._reached: set[_Step] = set()
        flood(self._roots(), self._onward, self._reached)
        self._mentions: dict[Symbol, list[tuple[Routine, Mention]]] = {}
        for routine, notes in subject.notes.items():
            for mention in notes.mentions:
                if isinstance(mention.symbol, Thing):
                    self._mentions.setdefault(mention.symbol, []).append((routine, mention))

    def _roots(self) -> Iterator[_Step]:
        root = self.subject.root
        if root.story:
            yield root.story, True
        for name, symbol in (root.inherited | root.own).items():
            if self.subject.offers(symbol) or name == "prospects":
                yield symbol, None if isinstance(symbol, Kind) else True
        yield from ((variable, True) for variable in self.program.variables if not variable.owner)
        yield from ((panel, True) for panel in root.panels.values())
        yield from ((thing, False) for thing in self.program.things if thing.find("help"))
        if self.subject.is_library:
            yield from ((test, True) for test in self.program.tests)

    def _onward(self, step: _Step) -> Iterator[_Step]:
        symbol, held = step
        match symbol:
            case Routine() if symbol.amendment:
                yield symbol.final, True
            case Routine():
                gives = symbol.role not in _ONLY_WATCH
                for other, use, _ in self.subject.notes[symbol].mentions:
                    if isinstance(other, (Shape, Table, Copies)):
                        yield other, gives and use is Use.VALUE
                    elif isinstance(other, Routine):
                        yield other, True
                yield from ((p.default, True) for p in symbol.parameters if p.default)
            case Variable():
                parts = symbol.initial, symbol.title, symbol.spendable, symbol.on_change
                yield from ((part, True) for part in parts if part)
            case Table():
                yield from ((thing, held) for _, thing in symbol.entries)
            case Copies():
                yield from ((thing, held) for thing in symbol.things)
            case Shape():
                yield from self._within(symbol, held)

    def _within(self, shape: Shape, held: bool | None) -> Iterator[_Step]:
        is_kind = isinstance(shape, Kind)
        if held is not None:
            yield from ((other, held) for other in self._below.get(shape, ()))
        if shape.parent:
            yield shape.parent, None
        if isinstance(shape, Thing) and shape.title:
            yield shape.title, True
        for member in shape.members.values():
            if held or is_kind or not _runs(member):
                yield member, True

    def warn(self) -> None:
        symbols: list[Thing | Table] = [*self.program.tables, *self.program.things]
        lost = [s for s in symbols if self.subject.answers_for(s) and self._is_lost(s)]
        # Of several that lead to one another, only the one that leads to the rest is at fault.
        seen = set(self._reached)
        heads = [symbol for symbol in lost if flood([(symbol, True)], self._onward, seen)]
        seen, all_lost = set(self._reached), set[Symbol](lost)
        for head in reversed(heads):
            if behind := flood([(head, True)], self._onward, seen):
                others = [s.name for s, held in behind[1:] if held and s in all_lost]
                self._warn_lost(head, others)
        for thing in self.program.things:
            if thing.package is not self.subject.root and (thing, True) not in seen:
                if test := self._first_test(thing):
                    message = f"Nothing in this story ever gives `{thing}`."
                    self.subject.warn("never-given", test.node.span, message, _GIVE_IT)

    def _is_lost(self, symbol: Thing | Table) -> bool:
        if (symbol, True) in self._reached:
            return False
        if (symbol, False) not in self._reached:
            return True
        if isinstance(symbol, Table):
            return any(self._is_to_run(t) and self._is_lost(t) for _, t in symbol.entries)
        return self._is_to_run(symbol) or self._first_test(symbol) is not None

    def _is_to_run(self, thing: Thing) -> bool:
        """Whether it is more than a holder of fields, which a look would be use enough for."""
        played = (self.program.builtin_kind(name) for name in ("scene", "ending"))
        return any(map(thing.is_a, played)) or any(map(_runs, thing.members.values()))

    def _first_test(self, thing: Thing) -> Mention | None:
        for routine, mention in self._mentions.get(thing, ()):
            if mention.use is Use.TESTED and routine.package is self.subject.root:
                if routine.role not in ("test", "always") and not self.subject.offers(thing):
                    return mention
        return None

    def _warn_lost(self, symbol: Thing | Table, others: list[str]) -> None:
        name = symbol.name.partition("#")[0]
        if isinstance(symbol, Table):
            message = f"Nothing rolls on `{name}`, so play never reaches what is in it."
            hint = f"Write `play roll({name})` where it should happen, or remove it."
            self.subject.warn("never-reached", symbol.span, message, hint)
            return
        is_played = symbol.is_a(self.program.builtin_kind("scene"))
        if not is_played and (test := self._first_test(symbol)):
            where = place_of(test.node.span, symbol.span)
            message = f"`{name}` is tested for on {where}, but nothing ever gives it."
            self.subject.warn("never-given", symbol.span, message, _GIVE_IT)
            return
        hint = "Use it somewhere that play reaches, or remove it."
        if symbol.is_a(self.program.builtin_kind("ending")):
            hint = f"Write `end {name}` where it should happen, or remove it."
        elif is_played:
            hint = "Play it, put it in a table or pass it to a rule; or else remove it."
        users = [r for r, mention in self._mentions.get(symbol, ()) if mention.use is Use.VALUE]
        if caller := next((r for r in users if r.role in ("procedure", "def")), None):
            hint = f"`{caller}` leads to it, but nothing in play uses `{caller}`."
        elif users and all(routine.role == "test" for routine in users):
            hint = f"Only tests use it. {hint}"
        if behind := [other for other in others if "#" not in other]:
            hint += f" Behind it, out of reach too: {listed(behind)}."
        message = f"`{name}` is {described(symbol)} that play never reaches."
        self.subject.warn("never-reached", symbol.span, message, hint)


_GIVE_IT = "Hand it out in some scene, or remove what depends on it."


def _runs(member: Symbol) -> bool:
    return isinstance(member, Routine) and member.role in ("body", "part")
