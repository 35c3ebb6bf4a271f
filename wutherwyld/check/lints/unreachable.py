"""Things that nothing leads to, and things that are tested for but never given."""

from collections.abc import Iterator

from wutherwyld.check.graphs import reachable
from wutherwyld.check.lints.context import Context
from wutherwyld.check.lints.usage import TESTED, VALUE, Mention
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
from wutherwyld.diagnostics.codes import Code

# A symbol, and how it is reached. True: as a value, which may be played or given. False: only
# printed or compared. For a kind, those apply to all its things, and None means that only the
# kind's own members are in use. For a routine, None means that `original` runs it unamended.
_Step = tuple[Symbol, bool | None]
_READ_ONLY_ROLES = ("panel", "always")


class Unreachable:
    def __init__(self, context: Context) -> None:
        self.context, self.program = context, context.program
        self._below: dict[Shape, list[Shape]] = {}
        for shape in {shape: None for thing in self.program.things for shape in thing.lineage()}:
            if shape.parent:
                self._below.setdefault(shape.parent, []).append(shape)
        self._reached: set[_Step] = set()
        reachable(self._roots(), self._successors, self._reached)
        self._mentions: dict[Symbol, list[tuple[Routine, Mention]]] = {}
        for routine, usage in context.usage.items():
            for mention in usage.mentions:
                if isinstance(mention.symbol, Thing):
                    self._mentions.setdefault(mention.symbol, []).append((routine, mention))

    def is_reached(self, routine: Routine) -> bool:
        return (routine, True) in self._reached

    def _roots(self) -> Iterator[_Step]:
        root = self.context.root
        if root.story:
            yield root.story, True
        for name, symbol in (root.inherited | root.own).items():
            if self.context.exports(symbol) or name == "prospects":
                yield symbol, None if isinstance(symbol, Kind) else True
        yield from ((variable, True) for variable in self.program.variables if not variable.owner)
        yield from ((block, True) for block in self.program.anytime)
        yield from ((panel, True) for panel in root.panels.values())
        yield from ((thing, False) for thing in self.program.things if thing.find("help"))
        if self.context.is_library:
            yield from ((test, True) for test in self.program.tests)

    def _successors(self, step: _Step) -> Iterator[_Step]:
        symbol, held = step
        match symbol:
            case Routine() if symbol.amendment and held:
                yield symbol.final, True
            case Routine():
                gives = symbol.role not in _READ_ONLY_ROLES
                for other, use, _ in self.context.usage[symbol].mentions:
                    if isinstance(other, (Shape, Table, Copies)):
                        yield other, gives and use is VALUE
                    elif isinstance(other, Routine):
                        yield other, True
                yield from ((original, None) for original in self.context.usage[symbol].originals)
                yield from ((p.default, True) for p in symbol.parameters if p.default)
            case Variable():
                prices = symbol.spendable, symbol.price_note
                parts = symbol.initial, symbol.title, *prices, symbol.on_change
                yield from ((part, True) for part in parts if part)
            case Table():
                yield from ((thing, held) for _, thing in symbol.entries)
                yield from ((row, True) for _, row in symbol.formulas)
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
        lost = [s for s in symbols if self.context.should_use(s) and self._is_unreachable(s)]
        # Of several that lead to one another, warn only of the one that leads to the rest.
        seen = set(self._reached)
        heads = [symbol for symbol in lost if reachable([(symbol, True)], self._successors, seen)]
        seen, all_lost = set(self._reached), set[Symbol](lost)
        for head in reversed(heads):
            if behind := reachable([(head, True)], self._successors, seen):
                others = [s.name for s, held in behind[1:] if held and s in all_lost]
                self._warn_unreachable(head, others)
        for thing in self.program.things:
            if thing.package is not self.context.root and (thing, True) not in seen:
                if test := self._first_test(thing):
                    message = f"Nothing in this story ever gives `{thing}`."
                    self.context.warn(Code.NEVER_GIVEN, test.node.span, message, _GIVE_IT)

    def _is_unreachable(self, symbol: Thing | Table) -> bool:
        if (symbol, True) in self._reached:
            return False
        if (symbol, False) not in self._reached:
            return True
        if isinstance(symbol, Table):
            return any(self._is_playable(t) and self._is_unreachable(t) for _, t in symbol.entries)
        return self._is_playable(symbol) or self._first_test(symbol) is not None

    def _is_playable(self, thing: Thing) -> bool:
        """Whether it has code to run. A thing that only holds fields is used by being read."""
        played = (self.program.builtin_kind(name) for name in ("scene", "ending"))
        return any(map(thing.is_a, played)) or any(map(_runs, thing.members.values()))

    def _first_test(self, thing: Thing) -> Mention | None:
        for routine, mention in self._mentions.get(thing, ()):
            if mention.use is TESTED and routine.package is self.context.root:
                if routine.role not in ("test", "always") and not self.context.exports(thing):
                    return mention
        return None

    def _warn_unreachable(self, symbol: Thing | Table, others: list[str]) -> None:
        name = symbol.name.partition("#")[0]
        if isinstance(symbol, Table):
            message = f"Nothing rolls on `{name}`, so play never reaches what is in it."
            use = "roll" if symbol.formulas else "play roll"
            hint = f"Write `{use}({name})` where it should happen, or remove it."
            self.context.warn(Code.NEVER_REACHED, symbol.span, message, hint)
            return
        is_played = symbol.is_a(self.program.builtin_kind("scene"))
        if not is_played and (test := self._first_test(symbol)):
            where = place_of(test.node.span, symbol.span)
            message = f"`{name}` is tested for on {where}, but nothing ever gives it."
            self.context.warn(Code.NEVER_GIVEN, symbol.span, message, _GIVE_IT)
            return
        hint = "Use it somewhere that play reaches, or remove it."
        if symbol.is_a(self.program.builtin_kind("ending")):
            hint = f"Write `end {name}` where it should happen, or remove it."
        elif is_played:
            hint = "Lead to it with `play`, `goto`, a table or a rule; or else remove it."
        users = [r for r, mention in self._mentions.get(symbol, ()) if mention.use is VALUE]
        if caller := next((r for r in users if r.role in ("procedure", "def")), None):
            hint = f"`{caller}` leads to it, but nothing in play uses `{caller}`."
        elif users and all(routine.role == "test" for routine in users):
            hint = f"Only tests use it. {hint}"
        if behind := [other for other in others if "#" not in other]:
            hint += f" Behind it, out of reach too: {listed(behind)}."
        message = f"`{name}` is {described(symbol)} that play never reaches."
        self.context.warn(Code.NEVER_REACHED, symbol.span, message, hint)


_GIVE_IT = "Hand it out in some scene, or remove what depends on it."


def _runs(member: Symbol) -> bool:
    return isinstance(member, Routine) and member.role in ("body", "part")
