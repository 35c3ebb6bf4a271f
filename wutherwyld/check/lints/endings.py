"""Paths that run off the end of a story that has endings.

For each routine this finds the lines that can be the last to run before it returns. Routines
depend on one another in circles, so all start with none and are walked again until none gains its
first. A call whose target is unknown and may end the game is taken to end it.
"""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from wutherwyld.check.graphs import reachable
from wutherwyld.check.lints import ranges
from wutherwyld.check.lints.call_graph import CallGraph, played_parts
from wutherwyld.check.lints.conditions import Conditions, Facts
from wutherwyld.check.lints.context import Context
from wutherwyld.check.symbols import BODY, Routine, Shape, Symbol, Table, Thing
from wutherwyld.check.types import INT
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes


class _Paths(NamedTuple):
    """The paths that arrive at some place: the last line of each, and what all of them know."""

    lasts: list[nodes.Node]
    facts: Facts


_NONE = _Paths([], {})


@dataclass
class _Exits:
    """The last lines of the paths out of a routine."""

    returns: list[nodes.Node] = field(default_factory=list)
    gotos: list[nodes.Node] = field(default_factory=list)  # to a thing that can finish


class Endings:
    def __init__(self, context: Context, conditions: Conditions, calls: CallGraph) -> None:
        self.context, self.program = context, context.program
        self.conditions, self.calls = conditions, calls
        self._exits: dict[Routine, _Exits] = {}
        self._callers: dict[Routine, dict[Routine, None]] = {}
        self._pending: OrderedDict[Routine, None] = OrderedDict()
        self._leaves: dict[Symbol | None, list[nodes.Node]] = {}
        # The state of one walk.
        self._routine: Routine | None = None
        self._found = _Exits()
        self._breaks: list[nodes.Node] = []

    def warn(self, is_reached: Callable[[Routine], bool]) -> None:
        story = self.context.root.story
        if story is None or story.package is not self.context.root:
            return
        if not any(map(self._has_end, filter(is_reached, self.context.own_routines))):
            return
        self._find_leaves()
        self._solve(played_parts(story))
        for last in reachable(self._lasts_of(story), self._lasts_within, set()):
            self._warn_at(last)

    def _has_end(self, routine: Routine) -> bool:
        return self.context.usage[routine].has(nodes.End)

    def _warn_at(self, last: nodes.Node) -> None:
        if any(map(self.context.is_own, (line.span for line in self._lasts_within(last)))):
            return  # the warning goes to where the path really stops
        message = "The story can stop after this, with none of its endings."
        hint = "Write `end` and an ending's name where this path stops, or lead on with `goto`."
        if isinstance(last, nodes.Assign) and self.calls.may_exit([last]):
            if last.operator == "=" and last.value.span.text == "0":
                return  # `health = 0` is a way to write a death
            hint += " If this line always ends the game, write that `end` after it."
        self.context.warn(Code.NO_ENDING, last.span, message, hint)

    def _find_leaves(self) -> None:
        for routine, usage in self.context.usage.items():
            for line in usage.statements if routine.role != "test" else ():
                if isinstance(line, nodes.Leave):
                    shape = self.program.types.get(line.thing)
                    if isinstance(shape, Thing) or line.thing.span.text == "self":
                        assert isinstance(shape, Shape)
                        self._leaves.setdefault(shape, []).append(line)

    def _solve(self, starts: list[Routine]) -> None:
        # Callees first, so that most routines are walked once.
        reached = reachable(starts, lambda routine: self.calls.certain.get(routine, ()), set())
        for routine in reversed(reached):
            self._exits_of(routine)
        while self._pending:
            self._routine = routine = self._pending.popitem(last=False)[0]
            self._found, before = _Exits(), self._exits[routine]
            paths = self._block(routine.body, _Paths([nodes.Pass(routine.span)], {}))
            self._found.returns += paths.lasts
            self._exits[routine] = after = self._found
            if (not before.returns, not before.gotos) != (not after.returns, not after.gotos):
                self._pending.update(self._callers[routine])
        self._routine = None

    def _exits_of(self, routine: Routine) -> _Exits:
        """What is known so far. The routine being walked is walked again if that changes."""
        if routine not in self._exits:
            self._exits[routine], self._callers[routine] = _Exits(), {}
            self._pending[routine] = None
        if self._routine:
            self._callers[routine][self._routine] = None
        return self._exits[routine]

    def _lasts_of(self, thing: Thing) -> list[nodes.Node]:
        """The last lines of the paths by which a `play` of this thing finishes."""
        enter, body, exit_ = (thing.find(key) for key in ("enter", BODY, "exit"))
        assert isinstance(enter, Routine)
        assert isinstance(exit_, Routine)
        entered = self._exits_of(enter)
        lasts = [line for shape in thing.lineage() for line in self._leaves.get(shape, ())]
        lasts += entered.gotos
        if entered.returns and isinstance(body, Routine):
            lasts += self._exits_of(body).returns + self._exits_of(body).gotos
        elif entered.returns:
            lasts.append(nodes.Pass(thing.span))
        return lasts if self._exits_of(exit_).returns else []

    def _lasts_within(self, line: nodes.Node) -> list[nodes.Node]:
        """If a path's last line runs something else, the last lines of that."""
        if not isinstance(line, nodes.Statement):
            return []
        if played := self.calls.played_by(line):
            return [last for thing in self._candidates(played) for last in self._lasts_of(thing)]
        return [last for to in self.calls.targets(line) for last in self._exits_of(to).gotos]

    def _candidates(self, played: nodes.Expression) -> list[Thing]:
        """The things that an expression can be, if it names one or rolls on a table."""
        symbol = self.program.referent(played := self.program.without_openly(played))
        if isinstance(played, nodes.Call) and self.program.builtin_name(played) == "roll":
            symbol = self.program.referent(played.arguments[0].value)
        if isinstance(symbol, Table):
            return [thing for _, thing in symbol.entries]
        return [symbol] if isinstance(symbol, Thing) else []

    def _block(self, body: nodes.Body, paths: _Paths) -> _Paths:
        for line in body:
            if not paths.lasts:
                break
            if isinstance(line, nodes.Show | nodes.Pass):
                paths = _Paths([line], paths.facts)
            else:
                paths = self._statement(line, paths.facts) if self._goes_on(line) else _NONE
        return paths

    def _goes_on(self, line: nodes.Statement) -> bool:
        """Whether what a statement plays or calls can come back to it."""
        if isinstance(line, (nodes.End, nodes.Leave)):
            return False
        if played := self.calls.played_by(line):
            things = self._candidates(played)
            finishes = (
                any(map(self._lasts_of, things)) if things else not self.calls.may_end(played)
            )
            if isinstance(line, nodes.Play):
                return finishes
            self._found.gotos += [line] * finishes
            return False
        for callee in self.calls.targets(line):
            exits = self._exits_of(callee)
            self._found.gotos += [line] * bool(exits.gotos)
            return bool(exits.returns)
        return not (isinstance(line, nodes.Do | nodes.Match) and self.calls.may_exit([line]))

    def _statement(self, line: nodes.Statement, facts: Facts) -> _Paths:
        match line:
            case nodes.Return():
                self._found.returns.append(line)
                return _NONE
            case nodes.Break():
                self._breaks.append(line)
                return _NONE
            case nodes.If():
                return self._if(line, facts)
            case nodes.Match():
                ways = [self._block(arm.body, _Paths([arm], {})) for arm in line.arms]
                return _joined([*ways, _Paths([line] * self._can_miss(line), {})])
            case nodes.Menu():
                choices: list[nodes.Option | nodes.Branch | None] = [*line.options, line.fallback]
                return _joined([self._block(c.body, _Paths([c], {})) for c in choices if c])
            case nodes.While() | nodes.For():
                return self._loop(line)
        return _Paths([line], {})

    def _if(self, line: nodes.If, facts: Facts) -> _Paths:
        ways = [self._block(branch.body, _Paths([branch], {})) for branch in line.branches]
        if all(way.lasts for way in ways):  # as in most, so the conditions do not matter
            return _joined([*ways, _Paths([line] * bool(line.branches[-1].test), {})])
        taken, known = [], facts
        for branch, way in zip(line.branches, ways, strict=True):
            if not branch.test or self.conditions.given(branch.test, True, known) is not None:
                taken.append(way)
            if (
                not branch.test
                or (more := self.conditions.given(branch.test, False, known)) is None
            ):
                return _joined(taken)
            known = more
        tests = [branch.test for branch in line.branches if branch.test]
        return _joined([*taken, _Paths([line] * self.conditions.can_all_fail(tests, facts), known)])

    def _can_miss(self, line: nodes.Match) -> bool:
        """Whether a match is sure to have no branch for some value of its subject."""
        if line in self.program.exhaustive or self.program.types.get(line.subject) is not INT:
            return False
        left = self.conditions.values(line.subject, {})
        for value in (value for arm in line.arms for value in arm.values):
            if (wanted := self.conditions.branch_values(value)) is None:
                return False
            for low, high in wanted:
                left = ranges.both(left, ranges.outside(low, high))
        return bool(left) and left[0][0] > -inf and left[-1][1] < inf

    def _loop(self, loop: nodes.While | nodes.For) -> _Paths:
        """A loop is taken to run at least once."""
        outer, self._breaks = self._breaks, []
        after = self._block(loop.body, _Paths([loop], {}))
        broken, self._breaks = _Paths(self._breaks, {}), outer
        facts: Facts | None = {}
        if isinstance(loop, nodes.While):
            facts = self.conditions.given(loop.test, False, after.facts)
            if self.calls.change_may_end(loop.test):
                facts = None  # `while health > 0`, where the game ends as health reaches 0
        done = _Paths([loop], facts) if after.lasts and facts is not None else _NONE
        return _joined([broken, done])


def _joined(ways: list[_Paths]) -> _Paths:
    ways = [way for way in ways if way.lasts]
    return ways[0] if len(ways) == 1 else _Paths([line for way in ways for line in way.lasts], {})
