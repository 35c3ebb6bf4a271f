"""Finds where a story reads the faces of a `pool`, and what it learns there.

The odds use this to run once for all the ways that a pool can fall which the story cannot tell
apart. A pool is followed through locals, variables, parameters and results. Any use that is not
recognised counts as reading the order of the faces, which is always safe. Text that is only shown
reads nothing, because it cannot change a result.
"""

from collections import defaultdict
from functools import cached_property
from typing import Literal, cast, get_args

from wutherwyld.check.builtins import FUNCTIONS, Trait
from wutherwyld.check.graphs import reachable
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Local, Routine, Symbol, Variable
from wutherwyld.check.tree import Tree
from wutherwyld.check.types import INT
from wutherwyld.compiled.instructions import PoolRead
from wutherwyld.compiler.purity import is_pure
from wutherwyld.diagnostics.source import Source
from wutherwyld.syntax import nodes

# A list may be a whole pool, some of its faces, or values that were worked out from them.
Held = Literal["whole", "some", "derived"]


class PoolReads:
    def __init__(self, program: Program) -> None:
        self.program = program
        # A "cut" is on the number that a face is compared with; the rest are on a list or a face.
        self.reads: dict[nodes.Node, set[PoolRead]] = defaultdict(set)
        self._pending: list[tuple[nodes.Node, Held]] = []
        self._followed: set[tuple[Symbol, Held]] = set()
        self._tree = Tree(())
        self._follow(program.packages[0].own["pool"], "whole")
        while self._pending:
            self._list_used(*self._pending.pop())

    @cached_property
    def _names(self) -> dict[Symbol, list[nodes.Name]]:
        names = defaultdict(list)
        for name, symbol in self.program.meaning.items():
            names[symbol.origin].append(name)
        return names

    @cached_property
    def _unwalked(self) -> dict[Source, list[Routine]]:
        """By file. Few files have a pool, so each joins the tree only when one leads there."""
        routines = defaultdict(list)
        for routine in self.program.routines:
            if routine.role not in ("test", "panel", "always"):
                routines[routine.span.source].append(routine)
        return routines

    def holds_a_pool(self, symbol: Symbol) -> bool:
        """A body that names no such symbol has no bearing on what is read."""
        return any((symbol, held) in self._followed for held in get_args(Held))

    def _uses(self, symbol: Symbol) -> list[nodes.Node]:
        """The expressions whose value is this symbol's, or what calling it gives."""
        uses = []
        for name in self._names.get(symbol, ()):
            self._tree.add(self._unwalked.pop(name.span.source, ()))
            use: nodes.Node = name
            match self._tree.parents.get(use):
                case _ if use not in self._tree.routines:
                    continue
                case nodes.Let(name=it) | nodes.For(name=it) | nodes.Each(name=it) if it is use:
                    continue
                case nodes.Argument(name=it) if it is use:
                    continue
                case nodes.Dot() as dot if dot.field is use:
                    use = dot
            if isinstance(call := self._tree.parents.get(use), nodes.Call) and call.callee is use:
                use = call
            if not self._is_only_shown(use):
                uses.append(use)
        return uses

    def _is_only_shown(self, node: nodes.Node) -> bool:
        for parent in self._tree.ancestors(node):
            if isinstance(parent, nodes.Show | nodes.Option | nodes.Menu):
                if isinstance(node, nodes.Text):
                    return True
            if isinstance(parent, nodes.Option) and node in parent.tags:
                # The odds take a menu's first option, so no tag after a certain one matters.
                menu = self._tree.parents[parent]
                assert isinstance(menu, nodes.Menu)
                return not all(o.hiding_tags for o in menu.options[: menu.options.index(parent)])
            node = parent
        return False

    def _follow(self, symbol: Symbol, held: Held) -> None:
        if (symbol, held) not in self._followed:
            self._followed.add((symbol, held))
            self._pending += [(use, held) for use in self._uses(symbol)]

    def _list_used(self, node: nodes.Node, held: Held) -> None:
        if not self._recognised(node, held):
            self.reads[node].add("order")

    def _recognised(self, node: nodes.Node, held: Held) -> bool:
        program = self.program
        match parent := self._tree.parents.get(node):
            case nodes.Let():
                self._follow(program.meaning[parent.name], held)
            case nodes.Assign(operator="=") if node is parent.value:
                return self._stored(parent.target, held)
            case nodes.Assign(operator="=") | nodes.Do():
                pass
            case nodes.Return() | None:
                routine = self._tree.routines[node]
                if routine.role not in ("def", "procedure", "part") or self._is_replaced(routine):
                    return False
                self._follow(routine, held)
            case nodes.Conditional() | nodes.Arithmetic():
                self._pending.append((parent, held))
            case nodes.Comparison(operator="in" | "not in") if node is parent.right:
                self._compared_with(parent.left, held)
            case nodes.Argument():
                return self._passed(node, parent, held)
            case nodes.Each():
                return self._comprehended(parent, held)
            case nodes.For() if self._only_counts(parent):
                self._faces_used(parent.name, None, held)
            case _:
                return False
        return True

    def _is_replaced(self, routine: Routine) -> bool:
        return routine.origin in self.program.replaced

    def _stored(self, target: nodes.Expression, held: Held) -> bool:
        symbol = self.program.referent(target)
        if isinstance(symbol, Variable) and self._is_plain(symbol):
            self._follow(symbol.origin, held)
        elif isinstance(symbol, Local):
            self._follow(symbol, held)
        else:
            return False
        return True

    def _is_plain(self, variable: Variable) -> bool:
        """Whether assigning to it runs no code, and only its own name reads it."""
        family = [v for v in self.program.variables if v.origin is variable.origin]
        amended = any(v.initial.amendment for v in family)
        return not amended and not any(v.on_change for v in family)

    def _passed(self, node: nodes.Node, argument: nodes.Argument, held: Held) -> bool:
        call = self._tree.parents[argument]
        assert isinstance(call, nodes.Call)
        callee, name = self.program.referent(call), self.program.builtin_name(call)
        if isinstance(callee, Routine) and not self._is_replaced(callee):
            index = next(n for n, a in enumerate(self.program.arguments[call]) if a is node)
            self._follow(callee.parameters[index], held)
        elif name == "openly":
            self._pending.append((call, held))
        elif (read := FUNCTIONS[name].pool_read if name else "order") == "order":
            return False
        elif read == "cut":
            if argument is not call.arguments[0]:
                return False
            self._compared_with(call.arguments[1].value, held)
        elif read and held != "derived":
            self.reads[node].add(cast(PoolRead, read) if held == "whole" else "faces")
        return True

    def _compared_with(self, number: nodes.Node, held: Held) -> None:
        if held != "derived":
            self.reads[number].add("cut")

    def _comprehended(self, each: nodes.Each, held: Held) -> bool:
        whole = self._tree.parents[each]
        if not isinstance(whole, nodes.Comprehension):
            return False
        repeated = [node for node in whole.children() if node is not whole.clauses[0]]
        if not all(map(self._is_repeatable, repeated)):
            return False
        kept = self.program.referent(whole.item) is self.program.meaning[each.name]
        self._faces_used(each.name, whole.item if kept else None, held)
        self._pending.append((whole, "some" if kept and held != "derived" else "derived"))
        return True

    def _faces_used(self, name: nodes.Name, passed_on: nodes.Node | None, held: Held) -> None:
        if held == "derived":
            return
        for use in self._uses(self.program.meaning[name]):
            match self._tree.parents.get(use):
                case _ if use is passed_on:
                    pass
                case nodes.Comparison(left=left, right=nodes.Range() as ends) if left is use:
                    self.reads[ends.low].add("cut")
                    self.reads[ends.high].add("cut")
                case nodes.Comparison(left=left, right=right) if self.program.types[right] is INT:
                    self.reads[right if left is use else left].add("cut")
                case _:
                    self.reads[use].add("faces")

    def _only_counts(self, loop: nodes.For) -> bool:
        """Whether a loop only adds to numbers that it does not read, so order cannot matter."""
        targets: set[object] = set()
        read: list[nodes.Expression] = []
        pending = list(loop.body)
        while pending:
            match pending.pop():
                case nodes.If(branches=branches):
                    read += [branch.test for branch in branches if branch.test]
                    pending += [statement for branch in branches for statement in branch.body]
                case nodes.Assign(target=nodes.Name() as target, operator="+=" | "-=", value=value):
                    targets.add(self.program.meaning[target])
                    read.append(value)
                    if self.program.types[target] is not INT:
                        return False
                case nodes.Show() | nodes.Pass():
                    pass
                case _:
                    return False
        inside = [node for expression in read for node in expression.walk()]
        names = {*self.program.named_in(*read)}
        variables = [target for target in targets if isinstance(target, Variable)]
        return (
            all(map(self._is_repeatable, read))
            and not names & targets
            and self.program.meaning[loop.name] not in targets
            and all(map(self._is_plain, variables))
            # A formula or a title might read a variable, where it cannot read a local.
            and not (variables and any(isinstance(name, Routine) for name in names))
            and not (variables and any(isinstance(node, nodes.Text) for node in inside))
        )

    def _is_repeatable(self, node: nodes.Node) -> bool:
        """Whether it gives the same value however often, and in whatever order, it is run."""
        if not is_pure(node, self.program):
            return False
        parts = reachable([node], self._worked_out_in, set())
        return not any(self.program.calls(part, Trait.TAKES_TURNS) for part in parts)

    def _worked_out_in(self, node: nodes.Node) -> list[nodes.Node]:
        if isinstance(node, nodes.Name) and isinstance(
            named := self.program.meaning.get(node), Routine
        ):
            family = (r for r in self.program.routines if r.origin is named.origin)
            return [routine.formula for routine in family if routine.formula]
        return node.children()
