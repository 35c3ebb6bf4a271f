"""Decides whether a condition can hold, by the values that each part of it can take.

Every value is numbered, so that truths, enum members, things and text are all `Ranges`.
When in doubt the answer is that it can.
"""

import re
from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Mapping
from functools import cached_property
from math import inf

from wutherwyld.check.builtins import VARYING, Trait
from wutherwyld.check.lints import ranges
from wutherwyld.check.lints.context import Context
from wutherwyld.check.lints.ranges import ANY, Ranges, between
from wutherwyld.check.lints.variables import START, writes_by_variable
from wutherwyld.check.symbols import Enum, EnumMember, Local, Routine, Symbol, Thing, Variable
from wutherwyld.check.types import BOOL, INT
from wutherwyld.syntax import nodes

# The values that expressions can have at some place, keyed by their source text.
Facts = Mapping[str, Ranges]

_MAY_VARY = re.compile(r"[dD][0-9Ff]|\(")  # a quick test, so that most expressions need no walk
_MAX_FACTS = 32
_MAX_STEPS = 200
_MAX_DEPTH = 2  # how far a variable is followed into the variables assigned to it
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


class Conditions:
    def __init__(self, context: Context) -> None:
        self.program = context.program
        self._numbers: dict[Hashable, int] = {}
        self._depth = 0
        self._effects: dict[nodes.Expression, bool] = {}
        self._held: dict[Symbol, Ranges] = {}
        self._writes = writes_by_variable(context) if context.error_free else {}

    def _holds(self, symbol: Symbol) -> Ranges:
        """All that a variable or a local is ever given."""
        if symbol not in self._held:
            self._held[symbol] = ANY  # while it is worked out, in case it depends on itself
            writes = self._writes.get(symbol, [])
            signs = {sign for sign, _ in writes}
            # A variable that nothing sets has a warning of its own.
            is_set = isinstance(symbol, Local) or len(signs) > 1
            if START in signs and is_set and self._depth < _MAX_DEPTH:
                self._depth += 1
                given = {(sign, self.values(to, {}) if to else ANY) for sign, to in writes}
                self._depth -= 1
                self._held[symbol] = _reachable_values(given)
        return self._held[symbol]

    def values(self, node: nodes.Expression, facts: Facts) -> Ranges:
        """All that an expression can be."""
        return (facts and facts.get(_key(node))) or self._values(node, facts)

    def _values(self, node: nodes.Expression, facts: Facts) -> Ranges:
        if isinstance(node, nodes.Constant):
            return self._numbered(None) if node.value is None else ((node.value, node.value),)
        type_ = self.program.types.get(node)
        match node := self.program.without_openly(node):
            case nodes.Name() | nodes.Dot():
                symbol = self.program.referent(node)
                if isinstance(symbol, EnumMember):
                    return ((symbol.rank, symbol.rank),)
                if isinstance(symbol, Thing):
                    return self._numbered(symbol)
                # A stored field may stand in for a formula, whose values are not followed.
                if symbol and isinstance(symbol.origin, Variable | Local):
                    if (held := self._holds(symbol.origin)) != ANY:
                        return held
            case nodes.Dice():
                return between(node.low, node.high) or ANY
            case nodes.Text() if all(isinstance(piece, str) for piece in node.pieces):
                return self._numbered(tuple(node.pieces))
            case nodes.Arithmetic() if type_ is INT and node.operators[0] in "+-":
                total = self.values(node.operands[0], facts)
                for operator, operand in zip(node.operators, node.operands[1:], strict=True):
                    term = self.values(operand, facts)
                    total = ranges.plus(total, term if operator == "+" else ranges.negated(term))
                return total
            case nodes.Call(arguments=[only]) if self.program.builtin_name(node) == "picked":
                return between(0, self._most_picks.get(self.program.referent(only.value), inf))
            case nodes.Call() if self.program.calls(node, Trait.NEVER_NEGATIVE):
                return between(0, inf)
        if isinstance(type_, Enum):
            return between(0, len(type_.members) - 1)
        return between(0, 1) if type_ is BOOL else ANY

    @cached_property
    def _most_picks(self) -> dict[Symbol | None, float]:
        """For each option's name. An amendment may give it to another option too."""
        most: dict[Symbol | None, float] = defaultdict(int)
        for routine in self.program.routines:
            for option in (node for node in routine.walk() if isinstance(node, nodes.Option)):
                sorts = {*map(type, option.tags)}
                is_single = nodes.Once in sorts and nodes.Each not in sorts
                most[self.program.picks_of(option)] += 1 if is_single else inf
        return most

    def _numbered(self, value: Hashable) -> Ranges:
        number = self._numbers.setdefault(value, len(self._numbers))
        return ((number, number),)

    def given(self, test: nodes.Expression, truth: bool, facts: Facts) -> Facts | None:
        """What is known once a test has come out so, or None if it cannot."""
        match test:
            case nodes.Unary(operator="not"):
                return self.given(test.operand, not truth, facts)
            case nodes.Logic() if (test.operator == "and") == truth:
                return self.given_all(test.operands, truth, facts)
            case nodes.Logic():
                if self._has_effects(test):
                    return {}
                ways = [self.given(operand, truth, facts) for operand in test.operands]
                open_ways = [way for way in ways if way is not None]
                return facts if len(open_ways) > 1 else next(iter(open_ways), None)
            case nodes.Comparison(operator="in" | "not in"):
                return self._within(test, truth == (test.operator == "in"), facts)
            case nodes.Comparison():
                operator = test.operator if truth else _OPPOSITE[test.operator]
                if self._has_effects(test):
                    facts = {}
                left, right = self.values(test.left, facts), self.values(test.right, facts)
                known = self.narrowed(test.left, ranges.such_that(operator, right), facts)
                if known is None or isinstance(test.right, nodes.Constant):
                    return known
                known = self.narrowed(
                    test.right, ranges.such_that(_MIRRORED[operator], left), known
                )
                return known and self._relate(test, operator, known)
        return self.narrowed(test, between(truth, truth), facts)

    def can_all_fail(self, tests: list[nodes.Expression], facts: Facts) -> bool:
        """Whether the tests can all be false at once, with no variable below zero.

        Unlike the rest of this class, it answers no when it is unsure.
        """
        ways = [([(test, False) for test in tests], facts)]
        for _ in range(_MAX_STEPS):
            if not ways:
                break
            goals, known = ways.pop()
            if not goals:
                if all(values[-1][1] >= 0 for key, values in known.items() if "\n" not in key):
                    return True
                continue
            (test, truth), rest = goals[-1], goals[:-1]
            if isinstance(test, nodes.Unary) and test.operator == "not":
                ways.append(([*rest, (test.operand, not truth)], known))
            elif not isinstance(test, nodes.Logic):
                if (more := self.given(test, truth, known)) is not None:
                    ways.append((rest, more))
            elif (test.operator == "and") == truth:
                ways.append((rest + [(operand, truth) for operand in test.operands], known))
            else:
                ways += (([*rest, (operand, truth)], known) for operand in test.operands[:8])
        return False

    def sources(self, symbol: Symbol) -> list[nodes.Expression] | None:
        """What a def or a `let` is worked out from. None if that is up to a caller."""
        if isinstance(symbol, Routine):
            return [symbol.final.formula] if symbol.final.formula else None
        if isinstance(symbol, Local) and symbol.name != "self":
            writes = self._writes.get(symbol, [])
            is_let = any(sign == START for sign, _ in writes)
            return [value for _, value in writes if value] if is_let else None
        return []

    def given_all(
        self, tests: Iterable[nodes.Expression], truth: bool, facts: Facts
    ) -> Facts | None:
        for test in tests:
            if (known := self.given(test, truth, facts)) is None:
                return None
            facts = known
        return facts

    def _relate(self, test: nodes.Comparison, operator: str, facts: Facts) -> Facts | None:
        """Keep `a < b` as a fact about `a - b`, so that `a >= b` can be seen to deny it."""
        if not self._is_repeatable(test):
            return facts
        left, right = _key(test.left), _key(test.right)
        if left > right:
            left, right, operator = right, left, _MIRRORED[operator]
        key, zero = f"{left}\n{right}", between(0, 0)
        known = facts.get(key, zero if left == right else ANY)
        return _with(facts, key, ranges.both(known, ranges.such_that(operator, zero)))

    def _within(self, test: nodes.Comparison, inside: bool, facts: Facts) -> Facts | None:
        if self._has_effects(test):
            return {}
        if (items := self.items(test.right)) is not None:
            if not inside:
                for low, high in items:
                    if (
                        known := self.narrowed(test.left, ranges.outside(low, high), facts)
                    ) is None:
                        return None
                    facts = known
                return facts
            return self.narrowed(test.left, items, facts)
        if not self._is_repeatable(test):
            return facts
        key = f"{_key(test.left)} in {_key(test.right)}"
        return _with(facts, key, ranges.both(facts.get(key, ANY), between(inside, inside)))

    def items(self, node: nodes.Expression) -> Ranges | None:
        """Exactly what a short list or a range holds, if its values are constant."""
        if isinstance(node, nodes.Range):
            low, high = (ranges.only(self.values(end, {})) for end in (node.low, node.high))
            return None if low is None or high is None else between(low, high)
        if isinstance(node, nodes.ListOf) and len(node.items) < 20:
            each = [self.values(item, {}) for item in node.items]
            return None if None in map(ranges.only, each) else ranges.union(each)
        return None

    def branch_values(self, value: nodes.Expression) -> Ranges | None:
        """Exactly the numbers that one value of a `match` branch stands for, if it is constant."""
        return self.values(value, {}) if isinstance(value, nodes.Constant) else self.items(value)

    def narrowed(self, node: nodes.Expression, allowed: Ranges, facts: Facts) -> Facts | None:
        """What is known once an expression is one of `allowed`, or None if it cannot be."""
        if self._has_effects(node):
            return {} if ranges.both(self._values(node, {}), allowed) else None
        left = ranges.both(self.values(node, facts), allowed)
        return _with(facts, _key(node), left) if not left or self._is_repeatable(node) else facts

    def _is_repeatable(self, node: nodes.Expression) -> bool:
        """Whether evaluating it twice in a row gives the same value."""
        return not _MAY_VARY.search(node.span.text) or not any(
            isinstance(part, nodes.Dice) or self._calls(part, VARYING) for part in node.walk()
        )

    def _has_effects(self, node: nodes.Expression) -> bool:
        if node not in self._effects:
            parts = node.walk() if "(" in node.span.text else ()
            self._effects[node] = any(self._calls(part, ()) for part in parts)
        return self._effects[node]

    def _calls(self, node: nodes.Node, built_ins: Container[str | None]) -> bool:
        if not isinstance(node, nodes.Call):
            return False
        callee = self.program.callee(node)
        is_procedure = isinstance(callee, Routine) and callee.role != "def"
        return is_procedure or self.program.builtin_name(node) in built_ins


def _key(node: nodes.Expression) -> str:
    return node.span.text


def _with(facts: Facts, key: str, values: Ranges) -> Facts | None:
    if not values:
        return None
    return {**facts, key: values} if key in facts or len(facts) < _MAX_FACTS else facts


def _reachable_values(writes: set[tuple[str, Ranges]]) -> Ranges:
    """All that a variable can hold after any number of these assignments."""
    held = ranges.union(value for sign, value in writes if sign in ("=", START))
    steps = [value for sign, value in writes if sign == "+="]
    steps += [ranges.negated(value) for sign, value in writes if sign == "-="]
    if not steps:
        return held
    falls, rises = any(step[0][0] < 0 for step in steps), any(step[-1][1] > 0 for step in steps)
    return between(-inf if falls else held[0][0], inf if rises else held[-1][1])
