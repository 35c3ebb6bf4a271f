"""Menus that can be left with no option to offer."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from math import inf
from typing import TypeGuard

from wutherwyld.check import flow
from wutherwyld.check.anytime import without_anytime
from wutherwyld.check.graphs import reachable
from wutherwyld.check.lints import ranges
from wutherwyld.check.lints.call_graph import CallGraph, assigned_in
from wutherwyld.check.lints.conditions import Conditions, Facts
from wutherwyld.check.lints.context import Context
from wutherwyld.check.lints.menus import conditions_of
from wutherwyld.check.lints.usage import Guard
from wutherwyld.check.report import listed
from wutherwyld.check.symbols import Local, Routine, Symbol, Thing, Variable
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

Loop = nodes.While | nodes.For
_MAX_FOLLOWED = 30


class DryMenus:
    def __init__(self, context: Context, conditions: Conditions, calls: CallGraph) -> None:
        self.context, self.program = context, context.program
        self.conditions, self.calls = conditions, calls
        self._counted: dict[nodes.While, set[Symbol]] = {}
        self._guards: dict[Routine, dict[Symbol, int]] = {}

    def check(self, menu: nodes.Menu, routine: Routine, loop: Loop | None, facts: Facts) -> None:
        if menu.fallback or not all(option.hiding_tags for option in menu.options):
            return
        if routine.role == "anytime" and menu is routine.body[0]:
            return
        lasting = [o for o in menu.options if not self._is_used_up(o, menu, routine, loop)]
        hint = "Add an option with no tags, or an `else:` block after the last option."
        if all(self._may_be_hidden(option, menu, routine) for option in lasting):
            if self._can_all_go(lasting, menu, facts):
                message = "This menu can run out of options, which stops the game with an error."
                self.context.warn(Code.DRY_MENU, menu.span, message, hint)
                return
        if self.program.anytime_after(menu) and routine not in self._without_anytime:
            changed = [*map(self._changed_by_anytime, lasting)]
            if changed and all(changed) and self._can_all_go(lasting, menu, {}):
                names = listed(sorted({symbol.name for each in changed for symbol in each}))
                message = (
                    f"An `anytime` option can change {names}, and leave nothing on offer here."
                )
                self.context.warn(Code.DRY_MENU, menu.span, message, hint)

    def _can_all_go(self, lasting: list[nodes.Option], menu: nodes.Menu, facts: Facts) -> bool:
        """Whether the options that are not used up can all be hidden at once."""
        # A `[for]` or a price with a `spendable` may hide its option in any case.
        tests: list[nodes.Expression] = [
            nodes.Logic(option.span, "and", self._requirements(option))
            for option in lasting
            if not self._opaque_tags(option)
        ]
        for option in menu.options:
            tests += self._still_on_offer(option, menu) if option not in lasting else []
        return not self._share_hidden_inputs(lasting) and self.conditions.can_all_fail(tests, facts)

    @cached_property
    def _without_anytime(self) -> set[Routine]:
        return without_anytime(self.program)

    def _changed_by_anytime(self, option: nodes.Option) -> set[Symbol]:
        """Of all that an option's tags read."""
        read = self._variables_in(_expressions(option.hiding_tags))
        return (read | (self._inputs_of(read) or set())) & self.calls.changed_by_anytime

    def _still_on_offer(self, once: nodes.Option, menu: nodes.Menu) -> list[nodes.Expression]:
        """When a `[once]` option is on offer, in terms of each `picked` that its menu gives it."""
        count, zero = self.program.picks_of(once), nodes.Constant(once.span, 0)
        if count is None or self._opaque_tags(once):
            return []
        tests = (test for option in menu.options for test in conditions_of(option))
        unpicked = (
            nodes.Comparison(call.span, "==", call, zero)
            for call in (node for test in tests for node in test.walk())
            if isinstance(call, nodes.Call) and self.program.builtin_name(call) == "picked"
            if self.program.referent(call.arguments[0].value) is count
        )
        return [nodes.Logic(once.span, "and", [*self._requirements(once), t]) for t in unpicked]

    def _requirements(self, option: nodes.Option) -> list[nodes.Expression]:
        """An option's conditions, and its plain prices as conditions."""
        prices = (tag for tag in option.tags if self._is_plain_price(tag))
        afford = [nodes.Comparison(p.span, ">=", p.purse, p.amount) for p in prices]
        return [*conditions_of(option), *afford]

    def _is_plain_price(self, tag: nodes.Tag) -> TypeGuard[nodes.Pay]:
        purse = self.program.referent(tag.purse) if isinstance(tag, nodes.Pay) else None
        return isinstance(purse, Variable) and purse.spendable is None

    def _opaque_tags(self, option: nodes.Option) -> list[nodes.Tag]:
        others = (tag for tag in option.tags if isinstance(tag, nodes.Pay | nodes.Each))
        return [tag for tag in others if not self._is_plain_price(tag)]

    def _may_be_hidden(self, option: nodes.Option, menu: nodes.Menu, routine: Routine) -> bool:
        """Whether its tags can hide an option, and no earlier line tests or sets what they read."""
        tags = [tag for tag in option.hiding_tags if not isinstance(tag, nodes.Once)]
        if routine not in self._guards:
            self._guards[routine] = self._find_guards(routine)
        read = self._variables_in(_expressions(tags))
        if not tags or (behind := self._inputs_of(read)) is None:
            return False
        if any(self._guards[routine].get(s, inf) < menu.span.start for s in read | behind):
            return False
        return all(map(self._can_hide, tags))

    def _can_hide(self, tag: nodes.Tag) -> bool:
        if isinstance(tag, nodes.Each):
            items = self.program.referent(tag.items)
            return isinstance(items, Variable) and _is_empty(items)
        return not (isinstance(tag, nodes.Pay) and tag.amount.span.text == "0")

    def _inputs_of(self, symbols: set[Symbol]) -> set[Symbol] | None:
        """All that some defs and locals are computed from. None if that is unknown."""
        found, pending = set[Symbol](), list(symbols)
        while pending:
            sources = self.conditions.sources(pending.pop())
            if sources is None or len(found) + len(sources) > _MAX_FOLLOWED:
                return None
            pending += (new := self._variables_in(sources) - found)
            found |= new
        return found

    def _share_hidden_inputs(self, options: list[nodes.Option]) -> bool:
        """Whether two options read one variable, one of them through a def, a list or a price.

        Such conditions cannot be compared, and may well cover every case between them.
        """
        tested, indirect, opaque = Counter[Symbol](), set[Symbol](), set[Symbol]()
        for option in options:
            read = self._variables_in(self._requirements(option))
            behind = self._inputs_of(read) or set()
            tested.update(read | behind)
            indirect |= behind
            opaque |= self._variables_in(_expressions(self._opaque_tags(option))) - read
        return any(tested[symbol] > 1 for symbol in indirect) or not opaque.isdisjoint(tested)

    def _find_guards(self, routine: Routine) -> dict[Symbol, int]:
        """Where each variable is first tested or set, outside a menu's own tags."""
        guards: dict[Symbol, int] = {}
        for line in self.context.usage[routine].statements:
            parts: list[nodes.Expression] = []
            if isinstance(line, nodes.If):
                parts = [branch.test for branch in line.branches if branch.test]
            elif isinstance(line, nodes.While):
                parts = [line.test]
            elif isinstance(line, nodes.Assign) and line.operator != "-=":
                parts = [line.target]
            for symbol in self._variables_in(parts):
                guards[symbol] = min(line.span.start, guards.get(symbol, line.span.start))
        if isinstance(owner := routine.owner, Thing):
            # A rule may ask a thing's formulas, such as `ready`, before it plays the thing.
            formulas = [m.formula for m in owner.members.values() if isinstance(m, Routine)]
            guards |= dict.fromkeys(self._variables_in(filter(None, formulas)), -1)
        return guards

    def _variables_in(self, parts: Iterable[nodes.Node]) -> set[Symbol]:
        symbols = self.program.named_in(*parts)
        return {s.origin for s in symbols if isinstance(s, Variable | Local | Routine)}

    def _is_used_up(
        self, option: nodes.Option, menu: nodes.Menu, routine: Routine, loop: Loop | None
    ) -> bool:
        """Whether it is a `[once]` option, and play can come back here after picking it."""
        if not any(isinstance(tag, nodes.Once) for tag in option.tags):
            return False
        if circle := self.calls.circle_of.get(routine):
            if not circle.isdisjoint(self.calls.targets_in(option.body)):
                return True
        if any(isinstance(line, nodes.End) for line in option.body):
            return False
        if loop and not flow.block_stops(option.body, self.program):
            if self._outlasts(loop, option.body, len(menu.options)):
                return True
        if circle and not circle.isdisjoint(self.calls.targets(routine.body[-1])):
            return not flow.block_stops(option.body, self.program)
        return routine in self._repeated and not self.calls.may_exit(option.body)

    def _outlasts(self, loop: Loop, body: nodes.Body, times: int) -> bool:
        """Whether a loop can go round more than so many times, whatever `body` does."""
        if isinstance(loop, nodes.For):
            items = self.conditions.items(loop.items) or ranges.between(0, 0)
            return items[-1][1] - items[0][0] >= times
        watched = self._variables_in([loop.test])
        if any(isinstance(symbol, Routine) for symbol in watched):
            return False
        # A count that the loop keeps may have been matched to the number of options.
        if loop not in self._counted:
            self._counted[loop] = self._variables_in(assigned_in(_outside_menus(loop.body)))
        if not watched.isdisjoint(self._counted[loop]):
            return False
        changed = self._variables_in(assigned_in(body))
        return watched.isdisjoint(changed) and not (watched and any(self.calls.targets_in(body)))

    @cached_property
    def _repeated(self) -> set[Routine]:
        """The routines that a `while true` runs, directly or not, with no condition between."""
        starts = [
            target
            for usage in self.context.usage.values()
            for loop in usage.statements
            if isinstance(loop, nodes.While) and loop.test.span.text == "true"
            if not any(flow.breaks_of(_outside_menus(loop.body)))
            if not flow.block_stops(loop.body, self.program)
            for target in self._sure_to_run(loop.body)
        ]
        return set(reachable(starts, lambda routine: self._sure_to_run(routine.body), set()))

    def _sure_to_run(self, body: nodes.Body) -> list[Routine]:
        """What a block runs unconditionally, or under an option that is always on offer."""
        found = []
        for line in body:
            found += self.calls.targets(line)
            for option in line.options if isinstance(line, nodes.Menu) else ():
                if not option.hiding_tags and not flow.block_stops(option.body, self.program):
                    found += self._sure_to_run(option.body)
        return found


def _expressions(tags: Iterable[nodes.Tag]) -> list[nodes.Node]:
    """What decides whether each tag lets its option be offered."""
    return [
        tag.items if isinstance(tag, nodes.Each) else tag.test if isinstance(tag, Guard) else tag
        for tag in tags
    ]


def _outside_menus(body: nodes.Body) -> nodes.Body:
    return [line for line in body if not isinstance(line, nodes.Menu)]


def _is_empty(variable: Variable) -> bool:
    formula = variable.final.formula
    return variable.owner is None and isinstance(formula, nodes.ListOf) and not formula.items
