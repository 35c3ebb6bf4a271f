"""Which routines call or play which, and which of them can end the game."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from wutherwyld.check.flow import statements_in
from wutherwyld.check.graphs import circles, flood, reversed_edges
from wutherwyld.check.lints.context import Context
from wutherwyld.check.lints.usage import Use
from wutherwyld.check.symbols import BODY, Routine, Shape, Symbol, Thing, Variable
from wutherwyld.syntax import nodes

_PLAYED = ("enter", BODY, "exit")


class CallGraph:
    def __init__(self, context: Context) -> None:
        self.context, self.program = context, context.program
        # Only the calls and plays whose target is certain.
        self.certain: dict[Routine, list[Routine]] = {}
        for routine, usage in context.usage.items():
            if targets := [to for line in usage.statements for to in self.targets(line)]:
                self.certain[routine] = targets
        self.circle_of = {
            routine: circle for circle in map(set, circles(self.certain)) for routine in circle
        }

    def targets(self, statement: nodes.Statement) -> list[Routine]:
        """The routines that a statement is sure to run, before any block of its own."""
        if isinstance(statement, nodes.Assign) and not isinstance(statement.value, nodes.Call):
            return []
        match statement:
            case nodes.Play(thing=played) | nodes.End(ending=played):
                thing = self.program.referent(played)
                if isinstance(thing, Thing):
                    parts = (thing.find(key) for key in _PLAYED)
                    return [part for part in parts if isinstance(part, Routine)]
            case (
                nodes.Do(call=nodes.Call(callee=callee))
                | nodes.Match(subject=nodes.Call(callee=callee))
                | nodes.Let(value=nodes.Call(callee=callee))
                | nodes.Assign(value=nodes.Call(callee=callee))
                | nodes.Return(value=nodes.Call(callee=callee))
            ):
                routine = self.program.certain_routine(callee)
                if routine and routine.role != "def":
                    return [routine]
        return []

    def targets_in(self, body: nodes.Body) -> Iterator[Routine]:
        return (target for line in statements_in(body) for target in self.targets(line))

    @cached_property
    def _exits(self) -> set[Symbol]:
        """The routines, things and kinds whose running may end the game or leave a thing."""
        leads: dict[Symbol, list[Symbol]] = {}
        direct: list[Symbol] = []
        for routine, usage in self.context.usage.items():
            leads.setdefault(routine, []).extend(routine.calls)
            leads.setdefault(routine.origin, []).append(routine)
            for line in usage.statements:
                if isinstance(line, nodes.Play):
                    leads[routine] += self._played(line)
                elif self._is_exit(line):
                    direct.append(routine)
        for shape in {shape for thing in self.program.things for shape in thing.lineage()}:
            leads.setdefault(shape, []).extend(filter(None, map(shape.find, _PLAYED)))
            if shape.parent:
                leads.setdefault(shape.parent, []).append(shape)
        back = reversed_edges(leads)
        return set(flood(direct, lambda symbol: back.get(symbol, ()), set()))

    def _is_exit(self, line: nodes.Statement) -> bool:
        if isinstance(line, nodes.Do):
            return self.program.builtin_name(line.call) == "leave"
        return isinstance(line, nodes.End)

    def _played(self, line: nodes.Play) -> list[Symbol]:
        shape = self.program.types.get(line.thing)
        return [shape] if isinstance(shape, Shape) else []

    def run_by(self, lines: Iterable[nodes.Statement]) -> Iterator[Symbol]:
        """What these lines may run: routines, variables with an `on change`, things and kinds."""
        for line in lines:
            if isinstance(line, nodes.Play):
                yield from self._played(line)
            for node in _own_parts(line):
                symbol = self.program.meaning.get(node) if isinstance(node, nodes.Name) else None
                if isinstance(symbol, Routine) and symbol.role != "def":
                    yield symbol.origin
            for target in _assigned(line):
                if isinstance(variable := self.program.referent(target), Variable):
                    if variable.on_change or variable.owner:
                        yield variable.origin

    def may_exit(self, lines: list[nodes.Statement]) -> bool:
        """Whether one of these lines, apart from its blocks, may stop what is being played."""
        if any(map(self._is_exit, lines)):
            return True
        # What a library calls may be replaced by a story that uses it.
        return any(s in self._exits or self.context.exports(s) for s in self.run_by(lines))

    def setters(self) -> dict[Symbol, set[Routine]]:
        found: dict[Symbol, set[Routine]] = {}
        for routine, usage in self.context.usage.items():
            for symbol, use, _ in usage.mentions:
                if use is Use.SET and isinstance(symbol, Variable) and routine.role != "test":
                    found.setdefault(symbol.origin, set()).add(routine)
        return found


def _own_parts(line: nodes.Statement) -> Iterator[nodes.Node]:
    """Every node of a statement but those in its blocks."""
    pending: list[nodes.Node] = list(line.children())
    while pending:
        if not isinstance(node := pending.pop(), nodes.Statement):
            yield node
            pending += node.children()


def _assigned(line: nodes.Statement) -> Iterator[nodes.Expression]:
    if isinstance(line, nodes.Assign):
        target = line.target
        while isinstance(target, nodes.Index):
            target = target.owner
        yield target
    elif isinstance(line, nodes.Menu):
        yield from (t.purse for o in line.options for t in o.tags if isinstance(t, nodes.Pay))


def assigned_in(body: nodes.Body) -> Iterator[nodes.Expression]:
    return (target for line in statements_in(body) for target in _assigned(line))
