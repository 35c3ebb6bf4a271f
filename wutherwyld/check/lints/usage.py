"""One walk over every routine, noting how each name is used, for all the warnings to share."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from wutherwyld.check.builtins import Trait, having
from wutherwyld.check.flow import blocks_in
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Builtin, EnumMember, Kind, Local, Routine, Symbol, Variable
from wutherwyld.syntax import nodes

Guard = nodes.Condition | nodes.Needs  # the tags whose test decides whether an option can be picked


class Use(Enum):
    VALUE = auto()  # played, called, passed or stored: it may go anywhere
    TESTED = auto()  # compared, looked for in a list, or removed from one
    LOOKED_AT = auto()  # printed, or asked for a field or its visits
    SET = auto()


# Looking a member up on an enum is slow in Python 3.11, and these are used for every name.
VALUE, TESTED, LOOKED_AT, SET = Use


class Mention(NamedTuple):
    symbol: Symbol
    use: Use
    node: nodes.Expression


class Usage:
    """What one routine mentions, and its nodes of each sort that some lint looks at."""

    def __init__(self, routine: Routine, program: Program) -> None:
        self._program = program
        self.mentions: list[Mention] = []
        self.shows: list[nodes.Show] = []
        self.statements: list[nodes.Statement] = []  # all the others, at every depth
        self.indexes: list[nodes.Index] = []
        self.conditionals: list[nodes.Conditional | nodes.Comprehension] = []
        self.originals: list[Routine] = []  # what each `original` runs
        self.built_ins: set[str | None] = set()  # the names of those that it calls
        self.passed: dict[nodes.Expression, Local] = {}  # a name, and the parameter that it fills
        # Each `for x in every(K)`: the K, the x, and the tests that each x must pass.
        self._listings: list[tuple[nodes.Expression, Symbol | None, list[nodes.Expression]]] = []
        if routine.formula:
            self._expression(routine.formula, VALUE)
        self._block(routine.body)
        if self._listings:
            self._classify_listings()

    def has(self, sort: type[nodes.Statement]) -> bool:
        return sort in map(type, self.statements)

    def _block(self, body: nodes.Body) -> None:
        for statement in body:
            if isinstance(statement, nodes.Show):
                self.shows.append(statement)
                self._text(statement.text)
                continue
            self.statements.append(statement)
            if isinstance(statement, nodes.Assign):
                self._expression(statement.target, SET)
                removes = statement.operator == "-="
                self._expression(statement.value, TESTED if removes else VALUE)
                continue
            self._statement(statement)
            if not isinstance(statement, (nodes.Do, nodes.Direction)):
                for block in blocks_in(statement):
                    self._block(block)

    def _statement(self, node: nodes.Statement) -> None:
        match node:
            case nodes.Menu():
                self._expression(node.question, VALUE)
                for option in node.options:
                    self._clauses(option.tags, VALUE)
                    self._text(option.label)
            case nodes.Match():
                self._expression(node.subject, TESTED)
                self._all((value for arm in node.arms for value in arm.values), TESTED)
            case nodes.For():
                self._each(node, _only_under(node.body), VALUE)
            case nodes.Let():
                self._expression(node.value, VALUE)
            case _:
                self._parts(node, VALUE)

    def _parts(self, node: nodes.Node, use: Use) -> None:
        self._all((part for part in node.children() if not isinstance(part, nodes.Statement)), use)

    def _clauses(self, clauses: Sequence[nodes.Tag], use: Use) -> None:
        for clause in clauses:
            if isinstance(clause, nodes.Each):
                self._each(clause, [c.test for c in clauses if isinstance(c, Guard)], use)
            else:
                self._expression(clause, use)

    def _each(self, loop: nodes.For | nodes.Each, tests: list[nodes.Expression], use: Use) -> None:
        self._expression(items := loop.items, use)
        if isinstance(items, nodes.Call) and self._program.builtin_name(items) == "every":
            local = self._program.meaning.get(loop.name)
            names = (
                given.value for given in items.arguments if isinstance(given.value, nodes.Name)
            )
            self._listings += [(name, local, tests) for name in names]

    def _classify_listings(self) -> None:
        """`every(K)` makes the things of K reachable only if the loop hands on a new one."""
        handed_on = {symbol for symbol, use, _ in self.mentions if use is VALUE}
        already_met, only_read = set(), set()
        for listed, local, tests in self._listings:
            if any(self._implies_already_met(test, local) for test in tests):
                already_met.add(listed)
            elif local not in handed_on:
                only_read.add(listed)
        kept = (mention for mention in self.mentions if mention.node not in already_met)
        self.mentions = [m._replace(use=LOOKED_AT) if m.node in only_read else m for m in kept]

    def _implies_already_met(
        self, test: nodes.Expression, local: Symbol | None, in_formula: bool = False
    ) -> bool:
        """Whether a test holds only of a thing that play has already reached some other way."""
        program = self._program
        match test:
            case nodes.Logic():
                each = (self._implies_already_met(o, local, in_formula) for o in test.operands)
                return all(each) if test.operator == "or" else any(each)
            case nodes.Comparison(operator="in", left=thing, right=items):
                is_stored = isinstance(program.referent(items), Variable)
                return is_stored and program.referent(thing) is local
            case nodes.Comparison(operator="==" | "!=", left=field, right=value):
                start = self._first_value(field, local)
                was, wanted = start and program.referent(start), program.referent(value)
                if isinstance(was, EnumMember) and isinstance(wanted, EnumMember):
                    return (was is wanted) == (test.operator == "!=")
            case nodes.Comparison() if local:
                return test.span.text in (f"visits({local}) > 0", f"visits({local}) >= 1")
            case nodes.Dot() if start := self._first_value(test, local):
                return start.span.text == "false"
            case nodes.Dot() if program.referent(test.owner) is local and not in_formula:
                if (formula := program.certain_routine(test)) and formula.formula:
                    return self._implies_already_met(formula.formula, formula.self_, True)
        return False

    def _first_value(self, node: nodes.Expression, local: Symbol | None) -> nodes.Expression | None:
        """What `local.field` starts as, if it is stored and starts alike in every thing."""
        program = self._program
        if isinstance(node, nodes.Dot) and program.referent(node.owner) is local:
            field = program.referent(node)
            if isinstance(field, Variable) and field.origin not in program.replaced:
                return field.initial.formula
        return None

    def _all(self, parts: Iterable[nodes.Node | None], use: Use) -> None:
        for part in parts:
            self._expression(part, use)

    def _text(self, text: nodes.Text) -> None:
        for piece in text.pieces:
            if not isinstance(piece, str):
                self._expression(piece, LOOKED_AT)

    def _expression(self, node: nodes.Node | None, use: Use) -> None:
        if isinstance(node, nodes.Name):
            symbol = self._program.meaning.get(node)
            if symbol and not isinstance(symbol, (EnumMember, Builtin)):
                self.mentions.append(Mention(symbol, use, node))
            elif node in self._program.originals:
                self.originals.append(self._program.originals[node])
        elif node and not isinstance(node, nodes.Constant):
            self._compound(node, use)

    def _compound(self, node: nodes.Node, use: Use) -> None:
        match node:  # the commonest first
            case nodes.Call():
                self._expression(node.callee, VALUE)
                if node in self._program.originals:
                    self.originals.append(self._program.originals[node])
                if not node.arguments:
                    return
                self.built_ins.add(name := self._program.builtin_name(node))
                if name == "picked":
                    self._picked(node.arguments[0].value)
                elif node not in self._program.arguments:
                    passed = _ARGUMENTS.get(name or "", use)
                    self._all((argument.value for argument in node.arguments), passed)
                else:
                    self._arguments(node)
            case nodes.Comparison():
                self._all((node.left, node.right), TESTED)
            case nodes.Text():
                self._text(node)
            case nodes.Dot():
                member = self._program.meaning.get(node.field)
                if member:
                    self.mentions.append(Mention(member, use, node))
                runs = isinstance(member, Routine) and member.role == "part"
                # A rule may pick a thing by a field of its kind, so setting one can reach it.
                marks = use is SET and _belongs_to_a_kind(member)
                self._expression(node.owner, VALUE if runs or marks else LOOKED_AT)
            case nodes.Index():
                self.indexes.append(node)
                self._expression(node.owner, use)
                self._expression(node.place, VALUE)
            case nodes.Comprehension():
                self.conditionals.append(node)
                self._clauses(node.clauses, use)
                self._expression(node.item, use)
            case nodes.Needs():
                self._expression(node.test, use)
                self._expression(node.reason, LOOKED_AT)
            case nodes.As():
                self._expression(node.name, SET)
            case nodes.Pay():
                self._all((node.amount, node.purse), VALUE)
                self._expression(node.purse, SET)
            case _:
                if isinstance(node, nodes.Conditional):
                    self.conditionals.append(node)
                self._parts(node, use)

    def _picked(self, option: nodes.Expression) -> None:
        """A procedure that is named before the dot is not used."""
        if count := self._program.referent(option):
            self.mentions.append(Mention(count, LOOKED_AT, option))
            if isinstance(option, nodes.Dot) and option.owner in self._program.types:
                self._expression(option.owner, LOOKED_AT)

    def _arguments(self, call: nodes.Call) -> None:
        callee = self._program.certain_routine(call.callee)
        for place, value in enumerate(self._program.arguments[call]):
            if isinstance(value, nodes.Expression):
                if callee and isinstance(value, nodes.Name) and callee.parameters[place:]:
                    self.passed[value] = callee.parameters[place]
                self._expression(value, VALUE)


def _only_under(body: nodes.Body) -> list[nodes.Expression]:
    """The test of an `if` that is the whole of a block."""
    match body:
        case [nodes.If(branches=[nodes.Branch(test=nodes.Expression() as test)])]:
            return [test]
    return []


def _belongs_to_a_kind(field: Symbol | None) -> bool:
    return isinstance(field, Variable) and isinstance(field.origin.owner, Kind)


def usage_by_routine(program: Program) -> dict[Routine, Usage]:
    found = {routine: Usage(routine, program) for routine in program.routines}
    # `holds(key)` only tests for the key, if that is all `holds` does with it.
    uses: dict[Symbol, set[Use]] = {p: set() for r in program.routines for p in r.parameters}
    for routine, usage in found.items():
        for symbol, use, _ in usage.mentions if routine.parameters else ():
            if symbol in uses:
                uses[symbol].add(use)
    only_tested = {p for p, its in uses.items() if TESTED in its and VALUE not in its}
    for usage in found.values():
        if not only_tested.isdisjoint(usage.passed.values()):
            usage.mentions = [
                m._replace(use=TESTED) if usage.passed.get(m.node) in only_tested else m
                for m in usage.mentions
            ]
    return found


# Any other built-in hands its arguments on to whatever uses its result.
_ARGUMENTS = {
    **dict.fromkeys(having(Trait.COMPARES), TESTED),
    **dict.fromkeys(having(Trait.LOOKS_AT, Trait.PRINTS), LOOKED_AT),
}
