"""Finds the text whose words can change how a game goes, which a translation must leave as it is.

It starts from all that is more than shown: what statements act on, what is compared, and what can
roll dice or fail. From each it works back to all that could have gone into it. It errs towards
leaving text out.
"""

from collections.abc import Hashable, Iterable, Iterator
from enum import IntEnum

from wutherwyld.check.builtins import Trait, having
from wutherwyld.check.symbols import Routine, Symbol, Table, Thing
from wutherwyld.check.types import BOOL, TEXT, ListType, innermost
from wutherwyld.compiler.purity import is_pure
from wutherwyld.syntax import nodes
from wutherwyld.translation.emptiness import emptiness, goes_by_plural
from wutherwyld.translation.story_tree import StoryTree
from wutherwyld.translation.value_flow import ValueFlow


class _Need(IntEnum):
    """How much of a value must be the same in every language."""

    ALL_BUT_TEXT = 0
    EMPTINESS = 1
    WORDS = 2


class ComparedText:
    def __init__(self, tree: StoryTree) -> None:
        self._tree, self._program, self._flow = tree, tree.program, ValueFlow(tree)
        # Each with the node that reads its words, or tests whether it is empty.
        self.texts: dict[nodes.Node, nodes.Node] = {}
        self.tested: dict[nodes.Node, nodes.Node] = {}
        self.names: set[Symbol] = set()
        self.words: set[str] = set()  # keys of `compiled.words`
        self._pending: list[tuple[nodes.Node, _Need, nodes.Node]] = []
        self._met: dict[Hashable, int] = {}  # the greatest need of each node and holder so far
        self._guarded: set[nodes.Node] = set()
        self._counted: set[nodes.Node] = set()
        for node in tree.routines:
            self._start_from(node)
            while self._pending:
                self._follow(*self._pending.pop())

    def _require(self, values: Iterable[nodes.Node], need: _Need, reader: nodes.Node) -> None:
        self._pending += ((value, need, reader) for value in values)

    def _require_guards(self, node: nodes.Node) -> None:
        for way in self._flow.ways_to(node, self._guarded):
            self._require(self._flow.guards(way), _Need.ALL_BUT_TEXT, node)

    # What is more than shown

    def _start_from(self, node: nodes.Node) -> None:
        self._require(filter(self._tree.holds_text, self._compared_by(node)), _Need.WORDS, node)
        if self._is_acted_on(node):
            self._require([node], _Need.ALL_BUT_TEXT, node)
        if isinstance(node, nodes.Index) and (lengths := self._checks_of(node)):
            self._require(self._place_apart_from(node, lengths), _Need.ALL_BUT_TEXT, node)
        elif (operands := self._rolls_or_fails_on(node)) is not None:
            self._require(operands, _Need.ALL_BUT_TEXT, node)
            self._require_guards(node)

    def _compared_by(self, node: nodes.Node) -> list[nodes.Node]:
        """Even where the result is only shown, two texts that are translated apart could differ."""
        match node:
            case nodes.Comparison(left=left, right=right):
                one, other = map(self._program.referent, (left, right))
                is_likeness = one is not None and one is other
                return [] if is_likeness or _is_empty(left) or _is_empty(right) else [left, right]
            case nodes.Match():
                return [node.subject, *(value for arm in node.arms for value in arm.values)]
            case nodes.Assign(operator="-="):
                return [node.target, node.value]
            case nodes.Option() if any(isinstance(tag, nodes.Once) for tag in node.tags):
                return [tag.items for tag in node.tags if isinstance(tag, nodes.Each)]
            case nodes.Call() if self._program.calls(node, Trait.COMPARES):
                return [argument.value for argument in node.arguments]
            case nodes.Call() if self._program.calls(node, Trait.READS_TYPED):
                # A player types in the language of the translation.
                given: list[nodes.Node] = [argument.value for argument in node.arguments]
                return [] if any(map(self._flow.may_be_typed, given)) else given
        return []

    def _is_acted_on(self, node: nodes.Node) -> bool:
        """Whether it is a whole expression that a statement, a tag or the engine uses."""
        routine, parent = self._tree.routines[node], self._tree.parents.get(node)
        if not isinstance(node, nodes.Expression) or routine.role == "panel":
            return False
        if parent is None:  # the engine may read a formula that the language declares
            return routine.role != "def" or not routine.origin.package.home
        if isinstance(parent, nodes.For) and all(isinstance(s, nodes.Show) for s in parent.body):
            return not is_pure(parent, self._program)
        return not any(isinstance(above, nodes.Expression) for above in self._tree.ancestors(node))

    def _rolls_or_fails_on(self, node: nodes.Node) -> list[nodes.Node] | None:
        """The operands that decide what it rolls, or if it fails. None if it can do neither."""
        match node:
            case nodes.Dice() | nodes.Index():
                return [*node.children()]
            case nodes.Arithmetic():
                pairs = zip(node.operators, node.operands[1:], strict=True)
                divisors = (by for sign, by in pairs if sign in "/%")
                return [by for by in divisors if not isinstance(by, nodes.Constant)] or None
            case nodes.Dot(owner=owner):
                return [owner] if self._flow.may_be_none(owner) else None
            case nodes.Call() if self._program.builtin_name(node) == "title":
                return None  # only the dot in it can fail
            case nodes.Call(arguments=arguments):
                name, callee = self._program.builtin_name(node), self._program.referent(node)
                if (
                    name in having(Trait.ROLLS, Trait.PAUSES, Trait.READS_GAME)
                    or (name in ("min", "max") and len(arguments) == 1)
                    or (isinstance(callee, Routine) and callee.formula is None)
                ):
                    return [*arguments]
            case nodes.Name() if node in self._program.originals:
                return None if is_pure(node, self._program) else []
        return None

    def _checks_of(self, index: nodes.Index) -> set[nodes.Node]:
        """Each `len` of an index's list that guards it. Such an index keeps within the list."""
        items = self._program.referent(index.owner) if isinstance(index.owner, nodes.Name) else None
        ways = [index, *self._tree.ancestors(index)] if items else []
        return {
            node
            for guard in (guard for way in ways for guard in self._flow.guards(way))
            for node in guard.walk()
            if isinstance(node, nodes.Call) and self._program.builtin_name(node) == "len"
            if self._program.referent(node.arguments[0].value) is items
        }

    def _place_apart_from(self, index: nodes.Index, skipped: set[nodes.Node]) -> list[nodes.Node]:
        """What an index's place is made of, other than its own list's length."""
        is_named = isinstance(index.place, nodes.Name)
        pending = [*self._flow.values_in(self._flow.holder(index.place))] if is_named else []
        pending, found = pending or [index.place], []
        while pending:
            if skipped.isdisjoint((node := pending.pop()).walk()):
                found.append(node)
            elif node not in skipped:
                pending += node.children()
        return found

    # What goes into it

    def _follow(self, node: nodes.Node, need: _Need, reader: nodes.Node) -> None:
        if not isinstance(node, nodes.Expression):
            self._require(node.children(), need, reader)
            return
        type_ = self._program.types.get(node)
        need = need if self._tree.holds_text(node) else _Need.ALL_BUT_TEXT
        if (type_ is TEXT and need is _Need.ALL_BUT_TEXT) or not self._is_new(node, need):
            return
        if need is _Need.EMPTINESS and type_ is TEXT:
            self.tested[node] = reader
            if emptiness([node], self._tree) is None:
                # The messages that it is made of must keep it so.
                parts = () if isinstance(node, nodes.Text) else node.children()
                self._require(parts, need, reader)
                return
            if goes_by_plural(node, self._tree):
                need = _Need.WORDS
        if need is _Need.WORDS:
            self.texts[node] = reader
        if self._is_new(holder := self._flow.holder(node), need):
            self._require(values := self._flow.values_in(holder), need, reader)
            for value in values:
                if isinstance(self._tree.parents.get(value), nodes.Assign):
                    self._require_guards(value)
        self._require(self._titles(node, need), need, reader)
        self._follow_operands(node, need, reader)

    def _is_new(self, key: Hashable, need: _Need) -> bool:
        met = self._met.get(key, -1)
        self._met[key] = max(met, need)
        return need > met

    def _follow_operands(self, node: nodes.Expression, need: _Need, reader: nodes.Node) -> None:
        operands, name = [*node.children()], self._program.builtin_name(node)
        match node:
            case nodes.Comparison(left=left, right=right) if any(
                map(self._tree.holds_text, operands)
            ):
                if not (empty := next(filter(_is_empty, (left, right)), None)):
                    need, reader = _Need.WORDS, node
                elif isinstance(empty, nodes.Text):
                    need, reader = _Need.EMPTINESS, node
            case nodes.Call(arguments=[only]) if name == "len":
                if self._program.types[only.value] is TEXT:
                    is_test = _is_against_zero(self._tree.parents.get(node))
                    need, reader = _Need.EMPTINESS if is_test else _Need.WORDS, node
            case nodes.Call() if name == "ask":
                operands = [node.arguments[1]]  # the answer, if none is typed
            case nodes.Call() if name in having(Trait.TAKES_TURNS):
                # Showing its formula moves its counter, and a translation could show it less often.
                self._require_guards(node)
                ways = self._flow.ways_to(node, self._counted)
                self._require((n for n in ways if isinstance(n, nodes.Text)), _Need.WORDS, node)
            case nodes.Call(arguments=[only]) if name == "title":
                operands = [only.value.owner] if isinstance(only.value, nodes.Dot) else []
            case nodes.Call() if not name:
                operands = [node.callee]  # its arguments are reached through its parameters
        self._require(operands, need, reader)

    def _titles(self, node: nodes.Node, need: _Need) -> Iterator[nodes.Node]:
        """Notes the names and the engine's words too, which are never empty."""
        for variable in self._program.titled_by(node):
            if variable.title and variable.title.formula:
                yield variable.title.formula
            elif need is _Need.WORDS:
                self.names.add(variable)
        for type_ in self._tree.shown_by(node):
            symbols = self._tree.symbols_of(type_)
            if need is _Need.WORDS:
                self.names.update(symbols)
                self.words |= {"none"} if symbols else set()
                self.words |= {"nothing", "comma", "and"} if isinstance(type_, ListType) else set()
                self.words |= {"true", "false"} if innermost(type_)[0] is BOOL else set()
            for symbol in symbols:
                if isinstance(symbol, Thing | Table) and symbol.title and symbol.title.formula:
                    yield symbol.title.formula


def _is_empty(node: nodes.Node) -> bool:
    match node:
        case nodes.Text(pieces=[]) | nodes.ListOf(items=[]):
            return True
    return False


def _is_against_zero(node: nodes.Node | None) -> bool:
    match node:
        case nodes.Comparison(right=nodes.Constant(value=0)):
            return True
    return False
