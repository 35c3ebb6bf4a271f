"""Which routines call or play which, and which of them can end the game."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from wutherwyld.check.flow import statements_in
from wutherwyld.check.graphs import cycles, reachable, reversed_edges
from wutherwyld.check.lints.context import Context
from wutherwyld.check.lints.usage import SET
from wutherwyld.check.symbols import BODY, Routine, Shape, Symbol, Thing, Variable
from wutherwyld.check.tree import split_target
from wutherwyld.syntax import nodes


class CallGraph:
    def __init__(self, context: Context) -> None:
        self.context, self.program = context, context.program
        # Only the calls and plays whose target is certain.
        self.certain: dict[Routine, list[Routine]] = {}
        for routine, usage in context.usage.items():
            if routine.role == "test":
                continue
            if targets := [to for line in usage.statements for to in self.targets(line)]:
                self.certain[routine] = targets
        self.circle_of = {
            routine: circle for circle in map(set, cycles(self.certain)) for routine in circle
        }

    def played_by(self, line: nodes.Statement) -> nodes.Expression | None:
        """What follows `play` or `goto`."""
        return line.thing if isinstance(line, (nodes.Play, nodes.Goto)) else None

    def targets(self, line: nodes.Statement) -> list[Routine]:
        """The routines that a statement is sure to run, before any block of its own."""
        if type(line) is nodes.Assign:  # the commonest by far
            return self._called(line.value)
        match line:
            case nodes.End(ending=played) | nodes.Play(thing=played) | nodes.Goto(thing=played):
                thing = self.program.referent(played)
                return played_parts(thing) if isinstance(thing, Thing) else []
            case nodes.Do(call=value) | nodes.Match(subject=value):
                return self._called(value)
            case nodes.Let() | nodes.Return():
                return self._called(line.value)
        return []

    def _called(self, value: nodes.Expression | None) -> list[Routine]:
        if not isinstance(value, nodes.Call):
            return []
        routine = self.program.originals.get(value) or self.program.certain_routine(value.callee)
        return [routine] if routine and routine.role != "def" else []

    def targets_in(self, body: nodes.Body) -> Iterator[Routine]:
        return (target for line in statements_in(body) for target in self.targets(line))

    @cached_property
    def _exits(self) -> set[Symbol]:
        """The routines, things and kinds whose running may end the game or leave a thing."""
        leads = self._calls()
        direct: list[Symbol] = []
        for routine, usage in self.context.usage.items():
            for line in usage.statements:
                if isinstance(line, (nodes.Play, nodes.Goto)):
                    leads[routine] += self._shapes(line.thing)
                elif isinstance(line, (nodes.End, nodes.Leave)):
                    direct.append(routine)
        for shape in {shape for thing in self.program.things for shape in thing.lineage()}:
            leads.setdefault(shape, []).extend(played_parts(shape))
            if shape.parent:
                leads.setdefault(shape.parent, []).append(shape)
        return _leading_to(direct, leads)

    @cached_property
    def _gotos(self) -> set[Symbol]:
        """The routines whose call may `goto`. One inside a thing that they play does not count."""
        usages = self.context.usage.items()
        direct: list[Symbol] = [routine for routine, usage in usages if usage.has(nodes.Goto)]
        return _leading_to(direct, self._calls()) if direct else set()

    def _calls(self) -> dict[Symbol, list[Symbol]]:
        """What each routine may call. A call of a part may run any that replaces it."""
        leads: dict[Symbol, list[Symbol]] = {}
        for routine, usage in self.context.usage.items():
            if routine.body:
                leads.setdefault(routine, []).extend([*routine.calls, *usage.originals])
                leads.setdefault(routine.origin, []).append(routine)
        return leads

    def _shapes(self, played: nodes.Expression) -> list[Symbol]:
        shape = self.program.types.get(played)
        return [shape] if isinstance(shape, Shape) else []

    def run_by(self, lines: Iterable[nodes.Statement]) -> Iterator[Symbol]:
        """What these lines may run: routines, variables with an `on change`, things and kinds."""
        for line in lines:
            yield from self.program.anytime_after(line)
            if played := self.played_by(line):
                yield from self._shapes(played)
            for node in _own_parts(line):
                if isinstance(node, nodes.Call) and node in self.program.originals:
                    yield self.program.originals[node]
                symbol = self.program.meaning.get(node) if isinstance(node, nodes.Name) else None
                if isinstance(symbol, Routine) and symbol.role != "def":
                    yield symbol.origin
            for target in _assigned(line):
                if isinstance(variable := self.program.referent(target), Variable):
                    if variable.on_change or variable.owner:
                        yield variable.origin

    def may_exit(self, lines: list[nodes.Statement]) -> bool:
        """Whether one of these lines, apart from its blocks, may stop what is being played."""
        if any(isinstance(line, (nodes.End, nodes.Move)) for line in lines):
            return True
        # What a library calls may be replaced by a story that uses it.
        return any(
            symbol in self._exits or symbol in self._gotos or self.context.exports(symbol)
            for symbol in self.run_by(lines)
        )

    def may_end(self, played: nodes.Expression) -> bool:
        """Whether playing this may end the game or leave a thing."""
        return not self._exits.isdisjoint(self._shapes(played))

    def change_may_end(self, test: nodes.Expression) -> bool:
        """Whether a test reads a variable whose `on change` may end the game, or a formula."""
        return any(
            isinstance(symbol, Routine)
            or (isinstance(symbol, Variable) and symbol.origin in self._exits)
            for symbol in self.program.named_in(test)
        )

    @cached_property
    def changed_by_anytime(self) -> set[Symbol]:
        """The variables that an `anytime` option may set, among all else that it may run."""
        starts: list[Symbol] = [*self.program.anytime]
        leads = self._calls() if starts else {}
        for routine, targets in self.certain.items() if starts else ():
            leads.setdefault(routine, []).extend(targets)
        return set(reachable(starts, lambda symbol: leads.get(symbol, ()), set()))

    @cached_property
    def setters(self) -> dict[Symbol, set[Routine]]:
        found: dict[Symbol, set[Routine]] = {}
        for routine, usage in self.context.usage.items():
            for symbol, use, _ in usage.mentions:
                if use is SET and isinstance(symbol, Variable) and routine.role != "test":
                    found.setdefault(symbol.origin, set()).add(routine)
        return found


def played_parts(shape: Shape) -> list[Routine]:
    """What `play` runs, in order."""
    parts = map(shape.find, ("enter", BODY, "exit"))
    return [part for part in parts if isinstance(part, Routine)]


def _leading_to(targets: list[Symbol], leads: dict[Symbol, list[Symbol]]) -> set[Symbol]:
    back = reversed_edges(leads)
    return set(reachable(targets, lambda symbol: back.get(symbol, ()), set()))


def _own_parts(line: nodes.Statement) -> Iterator[nodes.Node]:
    """Every node of a statement but those in its blocks."""
    pending: list[nodes.Node] = list(line.children())
    while pending:
        if not isinstance(node := pending.pop(), nodes.Statement):
            yield node
            pending += node.children()


def _assigned(line: nodes.Statement) -> Iterator[nodes.Expression]:
    if isinstance(line, nodes.Assign):
        yield split_target(line.target)[0]
    elif isinstance(line, nodes.Menu):
        yield from (t.purse for o in line.options for t in o.tags if isinstance(t, nodes.Pay))
        yield from filter(None, (option.name for option in line.options))


def assigned_in(body: nodes.Body) -> Iterator[nodes.Expression]:
    return (target for line in statements_in(body) for target in _assigned(line))
