"""Lines that never run, and conditions that never hold.

This walks a routine from top to bottom with what is known at each line, so it also hands each
menu to the checks that need that.
"""

from wutherwyld.check import flow
from wutherwyld.check.lints import ranges
from wutherwyld.check.lints.conditions import Conditions, Facts
from wutherwyld.check.lints.context import Context
from wutherwyld.check.lints.dry_menus import DryMenus, Loop
from wutherwyld.check.lints.menus import (
    warn_of_forced_options,
    warn_of_same_labels,
    warn_of_split_menu,
)
from wutherwyld.check.lints.usage import Guard
from wutherwyld.check.symbols import Routine
from wutherwyld.check.types import INT
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes


class DeadCode:
    def __init__(
        self, context: Context, conditions: Conditions, menus: DryMenus, routine: Routine
    ) -> None:
        self.context, self.conditions, self.menus, self.routine = (
            context,
            conditions,
            menus,
            routine,
        )
        self._loop: Loop | None = None

    def warn(self) -> None:
        self._block(self.routine.body, {})
        if self.routine.role == "always" and self.routine.formula:
            self._condition(self.routine.formula, {})
        for node in self.context.usage[self.routine].conditionals:
            clauses = [node] if isinstance(node, nodes.Conditional) else node.clauses
            for clause in clauses:
                if not isinstance(clause, nodes.Each):
                    self._condition(clause.test, {})

    def _block(self, body: nodes.Body, facts: Facts) -> None:
        for place, line in enumerate(body, 1):
            if isinstance(line, nodes.Show):
                continue
            known, facts = facts, {}  # any statement but text may change what was known
            if isinstance(line, nodes.Assign):
                continue
            self._statement(line, known)
            if isinstance(line, nodes.Menu):
                warn_of_split_menu(self.context, line, body[place : place + 6])
            elif isinstance(line, nodes.If | nodes.For):
                warn_of_forced_options(self.context, body, place - 1)
            if place < len(body) and flow.stops(line, self.context.program):
                self._dead(line, body[place:])
                return

    def _dead(self, last: nodes.Statement, rest: nodes.Body) -> None:
        if dead := [line for line in rest if not isinstance(line, nodes.Pass)]:
            why = f"every way through line {last.span.line} stops before it"
            if isinstance(last, nodes.While):
                why = f"the loop on line {last.span.line} has no `break`"
            elif not flow.blocks_in(last):
                why = f"it comes after `{last.span.text.split()[0]}`"
            hint = "Move it above that, or remove it."
            self.context.warn(Code.DEAD_LINE, dead[0].span, f"This never runs: {why}.", hint)

    def _statement(self, line: nodes.Statement, facts: Facts) -> None:
        match line:
            case nodes.If():
                self._if(line, facts)
            case nodes.Menu():
                self._menu(line, facts)
            case nodes.Match():
                self._match(line, facts)
            case nodes.While() | nodes.For():
                inside: Facts | None = {}
                if isinstance(line, nodes.While):
                    inside = self._condition(line.test, {})
                outer, self._loop = self._loop, line
                self._block(line.body, inside or {})
                self._loop = outer

    def _condition(self, test: nodes.Expression, facts: Facts) -> Facts | None:
        known = self.conditions.given(test, True, facts)
        if known is None:
            hint = "Check its values, and whether anything in the story can make it so."
            message = "This condition can never hold."
            if self.conditions.given(test, True, {}) is not None:
                message = "This condition can never hold here: one above it has ruled that out."
                hint = "Check the order of the conditions, and their values."
            self.context.warn(Code.NEVER_TRUE, test.span, message, hint)
        return known

    def _if(self, line: nodes.If, facts: Facts) -> None:
        for branch in line.branches:
            if branch.test is None:
                self._block(branch.body, facts)
                continue
            self._block(branch.body, self._condition(branch.test, facts) or {})
            facts = self.conditions.given(branch.test, False, facts) or {}

    def _match(self, line: nodes.Match, facts: Facts) -> None:
        # An enum's branches must all be written, whether or not they can be taken.
        is_number = self.context.program.types.get(line.subject) is INT
        possible = self.conditions.values(line.subject, facts) if is_number else ranges.ANY
        for arm in line.arms:
            for value in arm.values if is_number else ():
                wanted = self.conditions.branch_values(value)
                if wanted is not None and not ranges.both(possible, wanted):
                    message = f"`{line.subject.span.text}` can never be {value.span.text}."
                    self.context.warn(
                        Code.NEVER_TRUE, value.span, message, "Change or remove this."
                    )
            self._block(arm.body, {})

    def _menu(self, menu: nodes.Menu, facts: Facts) -> None:
        warn_of_same_labels(self.context, menu)
        if self.context.error_free:
            self.menus.check(menu, self.routine, self._loop, facts)
        if self.context.program.anytime_after(menu):
            facts = {}  # the menu may be drawn again, after anything has changed
        for option in menu.options:
            known = facts
            for tag in option.tags:
                if isinstance(tag, nodes.Needs) and isinstance(tag.test, nodes.Constant):
                    continue  # an option that is only there to be seen, greyed
                if isinstance(tag, Guard):
                    known = self._condition(tag.test, known) or {}
                elif isinstance(tag, nodes.Pay | nodes.Each):
                    known = {}
            paid = any(isinstance(tag, nodes.Pay) for tag in option.tags)
            self._block(option.body, {} if paid else known)
        if menu.fallback:
            self._block(menu.fallback.body, facts)
