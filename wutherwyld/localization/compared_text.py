"""Finds the text that a story compares or measures, which a translation must leave as it is.

It starts from each place that reads a text's words, and works back to all that could have put them
there. It errs towards leaving text out.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from wutherwyld.check.symbols import Local, Member, Routine, Symbol, Table, Thing
from wutherwyld.check.types import BOOL, TEXT, ListType, TableType, Type, innermost
from wutherwyld.compiler.assignments import split_target
from wutherwyld.compiler.purity import is_pure
from wutherwyld.localization.story_tree import StoryTree
from wutherwyld.syntax import nodes


class ComparedText:
    def __init__(self, tree: StoryTree) -> None:
        self._tree, self._program = tree, tree.program
        # Each with the node that reads its words.
        self.texts: dict[nodes.Node, nodes.Node] = {}
        self.names: set[Symbol] = set()
        self.words: set[str] = set()  # keys of `compiled.words`
        self._shared = dict(self._parameters())
        self._values: dict[Hashable, list[nodes.Node]] = defaultdict(list)
        for holder, value in self._stores():
            self._values[self._key(holder)].append(value)
        self._uses: dict[Hashable, list[nodes.Node]] = defaultdict(list)
        for node in tree.routines:
            if isinstance(node, nodes.Expression):
                named = self._program.originals.get(node) or self._program.referent(node)
                self._uses[self._key(named)].append(node)
        self._seen: set[nodes.Node] = set()
        for node in tree.routines:
            self._follow(self._read_by(node), node)

    def _holds_text(self, node: nodes.Node) -> bool:
        type_ = self._program.types.get(node) if isinstance(node, nodes.Expression) else None
        return type_ is not None and innermost(type_)[0] in (TEXT, TableType(TEXT))

    # Where words are read

    def _read_by(self, node: nodes.Node) -> list[nodes.Node]:
        read: list[nodes.Node] = []
        match node:
            case nodes.Comparison() if not self._is_harmless_comparison(node):
                read = [node.left, node.right]
            case nodes.Match():
                read = [node.subject, *(value for arm in node.arms for value in arm.values)]
            case nodes.Assign(operator="-="):
                read = [node.target, node.value]
            case nodes.Option() if any(isinstance(tag, nodes.Once) for tag in node.tags):
                read = [tag.items for tag in node.tags if isinstance(tag, nodes.Each)]
            case nodes.Call() if self._tree.builtin(node) in ("count", "index"):
                read = [argument.value for argument in node.arguments]
            case nodes.Call(arguments=[only]) if self._tree.builtin(node) == "len":
                if self._program.types[only.value] is TEXT and not self._is_harmless_length(node):
                    read = [only.value]
        return [*filter(self._holds_text, read)]

    def _is_harmless_comparison(self, node: nodes.Comparison) -> bool:
        """Whether it tests for an empty text, or only words the case that two things read alike."""
        left, right = map(self._program.referent, (node.left, node.right))
        if left and left is right and self._only_makes_text(node):
            return True
        return _is_empty(node.left) or _is_empty(node.right)

    def _is_harmless_length(self, call: nodes.Call) -> bool:
        """Whether it only lays other text out, or tests for an empty one."""
        match self._tree.parents.get(call):
            case nodes.Comparison(right=nodes.Constant(value=0)):
                return True
        return self._only_makes_text(call)

    def _only_makes_text(self, node: nodes.Node) -> bool:
        """Whether all that can come of a value is what is shown, through any formulas."""
        pending, seen = [node], set()
        while pending:
            routine = self._tree.routines[node := pending.pop()]
            if routine.role == "panel" or any(map(self._is_display, self._tree.ancestors(node))):
                continue
            # The engine may read a formula that the language declares.
            if routine.role != "def" or not routine.origin.package.home:
                return False
            if routine.origin not in seen:
                seen.add(routine.origin)
                pending += self._uses[routine.origin]
        return True

    def _is_display(self, node: nodes.Node) -> bool:
        """Whether it is a text, or a loop that does nothing but show some."""
        if isinstance(node, nodes.For):
            only_shows = all(isinstance(line, nodes.Show) for line in node.body)
            return only_shows and is_pure(node, self._program)
        is_text = isinstance(node, nodes.Expression) and self._program.types.get(node) is TEXT
        return is_text and is_pure(node, self._program)

    # Where they come from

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
        return holder.origin if isinstance(holder, Member) else holder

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
                    callee = program.originals.get(node) or program.referent(node)
                    assert isinstance(callee, Routine)
                    for local, given in zip(
                        callee.parameters, program.arguments[node], strict=True
                    ):
                        if passed := given.formula if isinstance(given, Routine) else given:
                            yield local, passed

    def _follow(self, pending: list[nodes.Node], reader: nodes.Node) -> None:
        while pending:
            if (node := pending.pop()) in self._seen:
                continue
            self._seen.add(node)
            pending += node.children()
            if isinstance(node, nodes.Expression) and self._holds_text(node):
                self.texts[node] = reader
                holder = self._program.originals.get(node) or self._program.referent(node)
                pending += self._values.pop(self._key(holder), []) if holder else []
            for type_ in self._tree.shown_by(node):
                pending += self._titles(type_)

    def _titles(self, type_: Type) -> Iterator[nodes.Node]:
        if isinstance(type_, ListType):
            self.words |= {"nothing", "comma", "and"}
        if innermost(type_)[0] is BOOL:
            self.words |= {"true", "false"}
        for symbol in self._tree.symbols_of(type_):
            self.names.add(symbol)
            self.words.add("none")
            if isinstance(symbol, Thing | Table) and symbol.title and symbol.title.formula:
                yield symbol.title.formula


def _is_empty(node: nodes.Node) -> bool:
    match node:
        case nodes.Text(pieces=[]) | nodes.ListOf(items=[]):
            return True
    return False
