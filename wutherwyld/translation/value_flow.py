"""Where a story's values come from, and what decides whether a piece of its code runs."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from wutherwyld.check.builtins import Trait
from wutherwyld.check.graphs import reachable
from wutherwyld.check.symbols import Local, Routine, Symbol
from wutherwyld.check.tree import split_target
from wutherwyld.syntax import nodes
from wutherwyld.translation.story_tree import StoryTree


class ValueFlow:
    def __init__(self, tree: StoryTree) -> None:
        self._tree, self._program = tree, tree.program
        self._shared = dict(self._parameters())
        self._values: dict[Hashable, list[nodes.Node]] = defaultdict(list)
        for holder, value in self._stores():
            self._values[self._key(holder)].append(value)
        self._never_none: set[Hashable] = set()
        self._uses: dict[Hashable, list[nodes.Node]] = defaultdict(list)
        for node in tree.routines:
            if isinstance(node, nodes.Expression):
                self._uses[self.holder(node)].append(node)

    def holder(self, node: nodes.Expression) -> Hashable:
        """The variable, local, routine or table that a node reads, or None."""
        return self._key(self._program.callee(node))

    def values_in(self, holder: Hashable) -> list[nodes.Node]:
        return self._values.get(holder, []) if holder else []

    def may_be_none(self, node: nodes.Node) -> bool:
        pending, seen = [node], set[Hashable]()
        while pending:
            match node := pending.pop():
                case nodes.Constant(value=None):
                    return True
                case nodes.Comparison():
                    continue
                case nodes.Expression() if self._program.calls(node, Trait.MAY_BE_NONE):
                    return True
                case nodes.Expression() if (holder := self.holder(node)) not in self._never_none:
                    pending += self.values_in(holder) if holder not in seen else []
                    seen.add(holder)
            pending += node.children()
        self._never_none |= seen
        return False

    def may_be_typed(self, node: nodes.Node) -> bool:
        """Whether the answer to an `ask` can go into a value."""
        return any(
            self._program.builtin_name(source) == "ask"
            for source in reachable([node], self._texts_into, set())
        )

    def _texts_into(self, node: nodes.Node) -> list[nodes.Node]:
        if not isinstance(node, nodes.Expression):
            return [*node.children()]
        if not self._tree.holds_text(node):
            return []
        return [*self.values_in(self.holder(node)), *node.children()]

    def ways_to(self, start: nodes.Node, seen: set[nodes.Node]) -> list[nodes.Node]:
        """A node, all that holds it, and so on up from each use of its routine; each only once."""
        return reachable([start], self._above, seen)

    def _above(self, node: nodes.Node) -> list[nodes.Node]:
        if node in self._tree.parents:
            return [self._tree.parents[node]]
        routine = self._tree.routines.get(node)
        return self._uses[routine.origin] if routine and routine.role == "def" else []

    def guards(self, node: nodes.Node) -> list[nodes.Node]:
        """The values, in the node just above this one, that decide whether this one runs."""
        match parent := self._tree.parents.get(node):
            case nodes.Conditional(test=first) | nodes.While(test=first) | nodes.For(items=first):
                return [first] * (node is not first)
            case nodes.Match(subject=first):
                return [first] * (node is not first)
            case nodes.Logic() | nodes.Comprehension():
                siblings = [*parent.children()]
                return siblings[: siblings.index(node)]
            case nodes.Branch(test=nodes.Expression() as test):
                return [test] * (node is not test)
            case nodes.If(branches=branches):
                assert isinstance(node, nodes.Branch)
                return [branch.test for branch in branches[: branches.index(node)] if branch.test]
        return []

    def _parameters(self) -> Iterator[tuple[Symbol, Hashable]]:
        """A call may run any routine of a family, so they share their parameters."""
        for routine in self._program.routines:
            for place, parameter in enumerate(routine.parameters):
                yield parameter, (routine.origin, place)
        for variable in self._program.variables:
            if variable.on_change:
                yield from ((wanted, variable.origin) for wanted in variable.on_change.parameters)

    def _key(self, holder: Symbol | None) -> Hashable:
        if isinstance(holder, Local):
            return self._shared.get(holder, holder)
        return holder and holder.origin

    def _stores(self) -> Iterator[tuple[Symbol | None, nodes.Node]]:
        """Each value, after the variable, local, routine or table that it goes into."""
        program = self._program
        formulas: list[tuple[Symbol, Routine]] = [
            *((routine, routine) for routine in program.routines),
            *((variable, variable.initial) for variable in program.variables),
            *((table, row) for table in program.tables for _, row in table.formulas),
        ]
        yield from ((holder, routine.formula) for holder, routine in formulas if routine.formula)
        for node, routine in self._tree.routines.items():
            match node:
                case nodes.Return(value=nodes.Expression() as value):
                    yield routine, value
                case nodes.Let():
                    yield program.meaning[node.name], node.value
                case nodes.For() | nodes.Each():
                    yield program.meaning[node.name], node.items
                case nodes.Assign():
                    yield program.referent(split_target(node.target)[0]), node.value
                case nodes.Expression() if node in program.arguments:
                    callee = program.callee(node)
                    assert isinstance(callee, Routine)
                    for local, given in zip(
                        callee.parameters, program.arguments[node], strict=True
                    ):
                        if passed := given.formula if isinstance(given, Routine) else given:
                            yield local, passed
