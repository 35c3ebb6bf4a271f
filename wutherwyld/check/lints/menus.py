"""Menus that can run dry, and options that share a label."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from math import inf
from typing import TypeGuard

from wutherwyld.check import flow
from wutherwyld.check.graphs import flood
from wutherwyld.check.lints import ranges
from wutherwyld.check.lints.calls import Calls, assigned_in
from wutherwyld.check.lints.logic import Facts, Logic
from wutherwyld.check.lints.subject import Subject
from wutherwyld.check.lints.variables import family_of
from wutherwyld.check.symbols import Local, Routine, Symbol, Thing, Variable
from wutherwyld.syntax import nodes

Loop = nodes.While | nodes.For
_MOST_FOLLOWED = 30


class Menus:
    def __init__(self, subject: Subject, logic: Logic, calls: Calls) -> None:
        self.subject, self.program, self.logic, self.calls = subject, subject.program, logic, calls
        self._counted: dict[nodes.While, set[Symbol]] = {}
        self._guards: dict[Routine, dict[Symbol, int]] = {}

    def check_labels(self, menu: nodes.Menu) -> None:
        seen: dict[tuple[str, ...], nodes.Option] = {}
        for option in menu.options:
            if any(isinstance(tag, nodes.Each) for tag in option.tags):
                continue
            prices = (tag.span.text for tag in option.tags if isinstance(tag, nodes.Pay))
            earlier = seen.setdefault((option.label.span.text.casefold(), *prices), option)
            if earlier is not option and "vary" not in option.label.span.text:
                one, other = ({t.span.text for t in _tests(o)} for o in (earlier, option))
                # Two different conditions may well be meant to exclude each other.
                if one <= other or other <= one:
                    message = f"The option on line {earlier.span.line} has this label too."
                    hint = "Reword one, so that the player can tell them apart."
                    self.subject.warn("same-label", option.label.span, message, hint)

    def check_supply(
        self, menu: nodes.Menu, routine: Routine, loop: Loop | None, facts: Facts
    ) -> None:
        if menu.fallback or not all(option.tags for option in menu.options):
            return
        lasting = [o for o in menu.options if not self._is_used_up(o, menu, routine, loop)]
        if all(self._may_be_hidden(option, menu, routine) for option in lasting):
            # A list may be empty, or a purse hold back, whatever the conditions say.
            tests: list[nodes.Expression] = [
                nodes.Logic(option.span, "and", self._needs(option))
                for option in lasting
                if not self._opaque_tags(option)
            ]
            if not self._are_entangled(lasting) and self.logic.can_all_fail(tests, facts):
                message = "This menu can run out of options, which stops the game with an error."
                hint = "Add an option with no tags, or an `else:` block after the last option."
                self.subject.warn("dry-menu", menu.span, message, hint)

    def _needs(self, option: nodes.Option) -> list[nodes.Expression]:
        """An option's conditions, and its plain prices as conditions."""
        prices = (tag for tag in option.tags if self._is_plain_price(tag))
        afford = [nodes.Comparison(p.span, ">=", p.purse, p.amount) for p in prices]
        return [*_tests(option), *afford]

    def _is_plain_price(self, tag: nodes.Tag) -> TypeGuard[nodes.Pay]:
        purse = self.program.referent(tag.purse) if isinstance(tag, nodes.Pay) else None
        return isinstance(purse, Variable) and purse.spendable is None

    def _opaque_tags(self, option: nodes.Option) -> list[nodes.Tag]:
        others = (tag for tag in option.tags if isinstance(tag, nodes.Pay | nodes.Each))
        return [tag for tag in others if not self._is_plain_price(tag)]

    def _may_be_hidden(self, option: nodes.Option, menu: nodes.Menu, routine: Routine) -> bool:
        """Whether its tags can hide an option, with nothing on the way here to prevent that."""
        tags = [tag for tag in option.tags if not isinstance(tag, nodes.Once)]
        if routine not in self._guards:
            self._guards[routine] = self._find_guards(routine)
        read = self._variables_in(_expressions(tags))
        if not tags or (behind := self._behind(read)) is None:
            return False
        if any(self._guards[routine].get(s, inf) < menu.span.start for s in read | behind):
            return False
        return all(map(self._can_hide, tags))

    def _can_hide(self, tag: nodes.Tag) -> bool:
        if isinstance(tag, nodes.Each):
            items = self.program.referent(tag.items)
            return isinstance(items, Variable) and _is_empty(items)
        return not (isinstance(tag, nodes.Pay) and tag.amount.span.text == "0")

    def _behind(self, symbols: set[Symbol]) -> set[Symbol] | None:
        """All that some defs and locals are worked out from, if that can be told."""
        found, pending = set[Symbol](), list(symbols)
        while pending:
            sources = self.logic.sources(pending.pop())
            if sources is None or len(found) + len(sources) > _MOST_FOLLOWED:
                return None
            pending += (new := self._variables_in(sources) - found)
            found |= new
        return found

    def _are_entangled(self, options: list[nodes.Option]) -> bool:
        """Whether a condition and another option read one variable, in ways not to be compared."""
        tested, indirect, opaque = Counter[Symbol](), set[Symbol](), set[Symbol]()
        for option in options:
            read = self._variables_in(self._needs(option))
            behind = self._behind(read) or set()
            tested.update(read | behind)
            indirect |= behind
            opaque |= self._variables_in(_expressions(self._opaque_tags(option))) - read
        return any(tested[symbol] > 1 for symbol in indirect) or not opaque.isdisjoint(tested)

    def _find_guards(self, routine: Routine) -> dict[Symbol, int]:
        """Where each variable is first tested or set, outside a menu's own tags."""
        guards: dict[Symbol, int] = {}
        for line in self.subject.notes[routine].statements:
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
        names = (node for part in parts for node in part.walk() if isinstance(node, nodes.Name))
        symbols = (self.program.meaning.get(name) for name in names)
        return {family_of(s) for s in symbols if isinstance(s, Variable | Local | Routine)}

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
            items = self.logic.items(loop.items) or ranges.between(0, 0)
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
            for notes in self.subject.notes.values()
            for loop in notes.statements
            if isinstance(loop, nodes.While) and loop.test.span.text == "true"
            if not any(flow.breaks_of(_outside_menus(loop.body)))
            for target in self._sure_to_run(loop.body)
        ]
        return set(flood(starts, lambda routine: self._sure_to_run(routine.body), set()))

    def _sure_to_run(self, body: nodes.Body) -> list[Routine]:
        """What a block runs by itself, or whenever the player likes."""
        found = []
        for line in body:
            found += self.calls.targets(line)
            for option in line.options if isinstance(line, nodes.Menu) else ():
                if not option.tags and not flow.block_stops(option.body, self.program):
                    found += self._sure_to_run(option.body)
        return found


def _tests(option: nodes.Option) -> list[nodes.Expression]:
    return [tag.test for tag in option.tags if isinstance(tag, nodes.Condition)]


def _expressions(tags: Iterable[nodes.Tag]) -> list[nodes.Node]:
    return [tag.items if isinstance(tag, nodes.Each) else tag for tag in tags]


def _outside_menus(body: nodes.Body) -> nodes.Body:
    return [line for line in body if not isinstance(line, nodes.Menu)]


def _is_empty(variable: Variable) -> bool:
    formula = variable.initial.final.formula
    return variable.owner is None and isinstance(formula, nodes.ListOf) and not formula.items
