"""Loops with no way out, and scenes that replay themselves without bound."""

from wutherwyld.check import flow
from wutherwyld.check.builtins import VARYING, Trait, having
from wutherwyld.check.graphs import traps
from wutherwyld.check.lints.call_graph import CallGraph, assigned_in
from wutherwyld.check.lints.context import Context
from wutherwyld.check.report import chained, listed
from wutherwyld.check.symbols import Builtin, Local, Routine, Symbol, Variable
from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

# The built-ins whose result no variable decides.
_UNSTEADY = VARYING | having(Trait.READS_GAME) | {"original"}


class Loops:
    def __init__(self, context: Context, calls: CallGraph) -> None:
        self.context, self.program, self.calls = context, context.program, calls

    def warn(self) -> set[Routine]:
        """Returns the routines in the circles that it warned of."""
        for routine in self.context.own_routines:
            for line in self.context.usage[routine].statements:
                if isinstance(line, nodes.While) and routine.role != "test":
                    self._loop(line, routine)
        chains = traps(self.calls.certain, self._must_enter)
        for chain in chains:
            self._replay(chain)
        return {routine for chain in chains for routine in chain}

    def _loop(self, loop: nodes.While, routine: Routine) -> None:
        lines = list(flow.statements_in(loop.body))
        if any(flow.breaks_of(loop.body)) or any(isinstance(s, nodes.Return) for s in lines):
            return
        depends_on = self._read_by(loop.test)
        if depends_on is None or self.calls.may_exit(lines) or loop.test.span.text == "false":
            return
        assigned = (self.program.referent(target) for target in assigned_in(loop.body))
        if any(symbol and symbol.origin in depends_on for symbol in assigned):
            return
        calls = (line.call for line in lines if isinstance(line, nodes.Do))
        if "reset" in map(self.program.builtin_name, calls) or (
            any(self.calls.run_by(lines)) and self._set_by_calls(depends_on, routine)
        ):
            return
        message = "This loop has no way out."
        hint = "Add a `break`, a `return` or an `end` where it should stop."
        if depends_on:
            message += f" Nothing in it changes {listed(map(str, depends_on), 'or')}."
            hint = "Change that in the loop, or add a `break` where it should stop."
        self.context.warn(Code.ENDLESS_LOOP, loop.span, message, hint)

    def _set_by_calls(self, symbols: dict[Symbol, None], routine: Routine) -> bool:
        for symbol in symbols:
            if isinstance(symbol, Variable):
                setters = self.calls.setters.get(symbol, set())
                if self.context.exports(symbol) or len(setters) > (routine in setters):
                    return True
        return routine in self.calls.circle_of

    def _read_by(self, test: nodes.Expression) -> dict[Symbol, None] | None:
        """The variables that decide a test, if nothing else does."""
        found: dict[Symbol, None] = {}
        for node in test.walk():
            symbol = self.program.meaning.get(node) if isinstance(node, nodes.Name) else None
            if isinstance(node, nodes.Dice) or (symbol and isinstance(symbol.origin, Routine)):
                return None
            if isinstance(symbol, Builtin) and symbol.name in _UNSTEADY:
                return None
            if isinstance(symbol, Variable | Local) and symbol.name != "self":
                found[symbol.origin] = None
        return found

    def _must_enter(self, routine: Routine, others: set[Routine]) -> bool:
        return self._enters(routine.body, others) is True

    def _enters(self, body: nodes.Body, others: set[Routine]) -> bool | None:
        """True if every path runs one of `others`; False if a path may leave; else None."""
        for line in body:
            targets = self.calls.targets(line)
            if entered := [target for target in targets if target in others]:
                # A thing's `enter` may stop it before its body is run.
                before = targets[: targets.index(entered[0])]
                return not any(
                    self.calls.may_exit(list(flow.statements_in(r.body))) for r in before
                )
            if isinstance(line, nodes.Return | nodes.Break) or self.calls.may_exit([line]):
                return False
            ways = [self._enters(block, others) for block in flow.blocks_in(line)]
            if False in ways:
                return False
            if (
                ways
                and all(ways)
                and flow.takes_a_branch(line, self.program)
                and not _runs_out(line)
            ):
                return True
        return None

    def _replay(self, chain: list[Routine]) -> None:
        own = [place for place, r in enumerate(chain) if r.package is self.context.root]
        if not own:
            return
        first = min(own, key=lambda n: (chain[n].span.source.path, chain[n].span.start))
        chain = [*chain[first:-1], *chain[: first + 1]]
        routine = chain[0]
        piles_up = self._piles_up(set(chain))
        verb = "leads to" if not piles_up else "plays" if routine.role == "body" else "calls"
        message = f"`{routine.label}` always {verb} itself again"
        if len(chain) > 2:
            message += f": {chained([link.label for link in chain], 'leads to')}"
        code, hint = Code.ENDLESS_LOOP, "Add a way out, such as an option with `end`."
        if piles_up:
            repeat = "go back with `goto`" if routine.role == "body" else "repeat with `while`"
            code = Code.ENDLESS_REPLAY
            hint = f"Play stops at {limits.CALLS} calls deep. Add a way out, and {repeat}."
            if routine.replaces and len(chain) == 2:
                hint = "To run what this amends, write `original` in place of its name."
        span = routine.owner.span if routine.owner and routine.role == "body" else routine.span
        if span.source is not routine.span.source:
            span = routine.span
        self.context.warn(code, span, f"{message}.", hint)

    def _piles_up(self, circle: set[Routine]) -> bool:
        """Whether going round a circle leaves calls waiting. A `goto` ends all but a `play`."""
        links = [
            line
            for routine in circle
            for line in self.context.usage[routine].statements
            if not circle.isdisjoint(self.calls.targets(line))
        ]
        has_goto = any(isinstance(line, nodes.Goto) for line in links)
        return not has_goto or any(isinstance(line, nodes.Play) for line in links)


def _runs_out(line: nodes.Statement) -> bool:
    """A menu of `[once]` options cannot be answered for ever, and has a warning of its own."""
    if not isinstance(line, nodes.Menu) or line.fallback:
        return False
    return all(any(isinstance(tag, nodes.Once) for tag in option.tags) for option in line.options)
