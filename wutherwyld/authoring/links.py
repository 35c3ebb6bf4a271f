"""What each thing plays, goes to, queues, gives and needs, read from the checked story.

No game is known here. To add a thing to a list is to queue it, if it is a scene, and otherwise
to give it; a procedure that adds its argument to a list does the same. A story's procedures and
formulas are followed. Those of the rules under it are not, or every scene would lead to all that
the rules can do.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from wutherwyld.check.builtins import Trait, having
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Copies, Local, Routine, Symbol, Table, Thing, Variable
from wutherwyld.check.types import ListType
from wutherwyld.syntax import nodes

PLAYS, GOES, ROLLS = "plays", "goes to", "rolls on"
QUEUES, GIVES, TAKES, NEEDS = "queues", "gives", "takes", "needs"


class Link(NamedTuple):
    source: Thing
    verb: str  # one of those above, or the name of a procedure that is handed the target
    target: Thing | Table


class _Use(NamedTuple):
    """What is being done with the value of an expression."""

    verb: str
    # Skip a thing with no code of its own, such as an attribute: every scene would lead to it.
    if_active: bool = False


_NOTHING = _Use("")
_Step = tuple[nodes.Node, _Use]


def links_of(program: Program, things: Iterable[Thing]) -> list[Link]:
    finder = _Finder(program)
    return [link for thing in things for link in finder.links(thing, finder.code_of(thing))]


def own_links(program: Program, things: Iterable[Thing]) -> list[Link]:
    """Of a used story's thing, only what this story has added; and nothing private to another."""
    finder, root = _Finder(program), program.root
    return [
        link
        for thing in things
        for link in finder.links(
            thing, [r for r in finder.code_of(thing) if root in (thing.package, r.package)]
        )
        if link.target.package is root or not link.target.name.startswith("_")
    ]


class _Finder:
    def __init__(self, program: Program) -> None:
        self.program = program
        # A used story with nothing to play is a set of rules, and is not followed.
        self._followed = {program.root, *(p for p in program.packages if p.story)}
        self._stored = cache(self._stored_by)
        self._values: dict[Symbol | None, nodes.Expression] = {}
        for routine in program.routines:
            for node in routine.walk():
                if isinstance(node, nodes.Let | nodes.For | nodes.Each):
                    value = node.value if isinstance(node, nodes.Let) else node.items
                    self._values[program.meaning.get(node.name)] = value

    def code_of(self, thing: Thing) -> list[Routine]:
        """The `anytime` blocks count as the story's."""
        members = thing.all_members().values()
        own = [_final(m) for m in members if m.owner is thing or m.package in self._followed]
        return own + self.program.anytime * (thing is self.program.root.story)

    def links(self, thing: Thing, routines: list[Routine]) -> list[Link]:
        pending: list[_Step] = [(node, _Use(ROLLS)) for each in routines for node in each.code]
        pending.reverse()
        seen: set[_Step] = set()
        found: dict[Link, None] = {}
        while pending:
            if (step := pending.pop()) in seen:
                continue
            seen.add(step)
            node, use = step
            steps = list(self._steps(node, use))
            if isinstance(node, nodes.Name) and (symbol := self.program.meaning.get(node)):
                found.update(dict.fromkeys(self._to(thing, use, symbol)))
                if isinstance(symbol, Local) and symbol in self._values:
                    steps.append((self._values[symbol], use))
                elif self._follows(symbol, use):
                    steps += [(code, use) for code in _final(symbol).code]
            if isinstance(node, nodes.Expression) and (
                replaced := self.program.originals.get(node)
            ):
                if replaced.package in self._followed or replaced.owner is thing:
                    steps += [(code, use) for code in replaced.code]
            pending += reversed(steps)
        return list(found)

    def _follows(self, symbol: Symbol, use: _Use) -> bool:
        # A variable that is played or drawn from stands for what it starts with: a deck, say.
        worth_it = isinstance(symbol, Routine) or (
            isinstance(symbol, Variable) and use.verb in (PLAYS, GOES, GIVES)
        )
        return worth_it and _final(symbol).package in self._followed

    def _to(self, source: Thing, use: _Use, symbol: Symbol) -> Iterator[Link]:
        if isinstance(symbol, Table) and use.verb not in ("", NEEDS):
            yield Link(source, ROLLS, symbol)
        for target in symbol.things if isinstance(symbol, Copies) else [symbol]:
            if isinstance(target, Thing) and target is not source and use.verb not in ("", ROLLS):
                if not use.if_active or is_active(target):
                    scene = target.is_a(self.program.builtin_kind("scene"))
                    yield Link(source, QUEUES if use.verb == GIVES and scene else use.verb, target)

    def _steps(self, node: nodes.Node, use: _Use) -> Iterator[_Step]:
        """The nodes directly below one, each with what is done with it."""
        match node:
            case nodes.Play(thing=played) | nodes.End(ending=played):
                yield played, _Use(PLAYS)
            case nodes.Goto():
                yield node.thing, _Use(GOES)
            case nodes.Assign():
                yield node.value, self._assignment(node)
            case nodes.Comparison():
                yield from ((side, _Use(NEEDS)) for side in (node.left, node.right))
            case nodes.Arm():
                yield from ((value, _Use(NEEDS)) for value in node.values)
                yield from ((statement, use) for statement in node.body)
            case nodes.Dot():
                member = self.program.referent(node)
                verb = PLAYS if member and member.noun == "part" else use.verb and NEEDS
                yield node.owner, _Use(verb, if_active=True)
            case nodes.Call() if self.program.builtin_name(node) == "picked":
                option = node.arguments[0].value
                if isinstance(option, nodes.Dot) and option.owner in self.program.types:
                    yield option.owner, _Use(use.verb and NEEDS)
            case nodes.Call():
                yield node.callee, use
                yield from self._arguments(node, use)
            case nodes.Do():
                yield node.call, _NOTHING
            case nodes.Let():
                yield node.value, _NOTHING  # what becomes of it shows where the local is used
            case nodes.For() | nodes.Each():
                yield node.items, _NOTHING
                yield from ((statement, use) for statement in getattr(node, "body", ()))
            case nodes.Text():
                yield from ((piece, _NOTHING) for piece in node.children())
            case _:
                yield from ((child, use) for child in node.children())

    def _assignment(self, node: nodes.Assign) -> _Use:
        if node.operator == "=" and not isinstance(self.program.types[node.target], ListType):
            return _Use("picks", if_active=True)
        return _Use(TAKES if node.operator == "-=" else GIVES)

    def _arguments(self, call: nodes.Call, use: _Use) -> Iterator[_Step]:
        callee = self.program.callee(call)
        if not isinstance(callee, Routine):
            name = callee and callee.name
            if name == "roll" and use.verb in ("", NEEDS):
                use = _Use(ROLLS)
            elif name not in having(Trait.PASSES_ON):
                use = _NOTHING if name in having(Trait.PRINTS) else _Use(NEEDS)
            yield from ((given.value, use) for given in call.arguments)
            return
        routine = callee if call in self.program.originals else callee.final
        for parameter, given in zip(routine.parameters, self.program.arguments[call], strict=True):
            if isinstance(given, nodes.Expression):
                if parameter in self._stored(routine):
                    yield given, _Use(GIVES)
                else:
                    verb = NEEDS if routine.role == "def" else callee.name.lstrip("_")
                    yield given, _Use(verb, if_active=True)

    def _stored_by(self, routine: Routine) -> set[Symbol | None]:
        """The locals that a routine adds to a list."""
        return {
            self.program.referent(node.value)
            for node in routine.walk()
            if isinstance(node, nodes.Assign) and node.operator == "+="
            if isinstance(self.program.referent(node.target), Variable)
        }


def _final(member: Symbol) -> Routine:
    assert isinstance(member, Routine | Variable)
    return member.final


def is_active(thing: Thing) -> bool:
    """Whether a thing has a body or a part of its own or of its kind's."""
    members = thing.all_members().values()
    return any(member.noun in ("body", "part") and member.package.home for member in members)
