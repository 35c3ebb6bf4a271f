"""Finds what a name or a dot stands for, and checks operands against the types wanted of them."""

from abc import ABC, abstractmethod
from itertools import chain

from wutherwyld.check import hints, types
from wutherwyld.check.option_names import find_bare_option, find_option
from wutherwyld.check.report import listed
from wutherwyld.check.scope import Scope
from wutherwyld.check.symbols import OptionName, Routine, Shape, Symbol, Thing
from wutherwyld.check.types import EMPTY, UNKNOWN, ListType, Type, described, is_unknown
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes


class Resolver(Scope, ABC):
    """What calls and built-ins need of the expression checker, which in turn needs them."""

    @abstractmethod
    def check(self, node: nodes.Expression) -> Type:
        """The type of an expression that must give a value."""

    def expect(self, node: nodes.Expression, wanted: Type, user: str) -> None:
        if isinstance(node, nodes.Name) and not (
            self.package.find(node.name) or self.local(node.name)
        ):
            self.resolve(node, hints.for_few(wanted, self.program) if self.report.suggests else "")
            self.program.types[node] = UNKNOWN
        elif (given := self.check(node)) is not wanted:
            self.require(given, wanted, node, user)

    def items(self, node: nodes.Expression, user: str) -> Type:
        """The type of the items of an expression that must be a list."""
        return self.item_of(self.check(node), node, user)

    def common_to(self, expressions: list[nodes.Expression]) -> Type:
        found: Type = EMPTY
        for node in expressions:
            given = self.check(node)
            both = types.common(found, given)
            if both is None:
                message = f"This is {described(given)}, but it stands beside {described(found)}."
                self.error(Code.WRONG_TYPE, node, message, "They must be of one type.")
            found = both or UNKNOWN
        return found

    def resolve(self, node: nodes.Expression, hint: str = "") -> Symbol | None:
        """What a name or a dot stands for. None if it is neither, or is not found."""
        if not isinstance(node, nodes.Name):
            return self._member(node) if isinstance(node, nodes.Dot) else None
        if symbol := self.local(node.name) or self.package.find(node.name):
            self.program.meaning[node] = symbol
        elif node.name == "self":
            self.error(Code.MISPLACED, node, "`self` means nothing outside a thing or a kind.")
        else:
            self._unknown(node, hint)
        return symbol

    def _unknown(self, node: nodes.Name, hint: str) -> None:
        name, owner = node.name, self.routine.owner
        if owner and (member := owner.field(name, self.package)):
            is_part = isinstance(member, Routine) and member.role == "part"
            message = (
                f"`{name}` is a {'part' if is_part else 'field'}, so it needs its owner's name."
            )
            setting = f" To give it its first value, write `{name}: ...` at the top of the block."
            self.error(
                Code.UNKNOWN_NAME, node, message, f"Write `self.{name}`.{setting * (not is_part)}"
            )
        elif find_bare_option(self.routine, name):
            self._not_a_value(node)
        elif habit := hints.for_name(name):
            self.names.missing(node, self.package, (), "name", habit)
        else:
            similar = chain(self.package.names(Symbol), *self.blocks, ("true", "false", "none"))
            hint = hint or "Declare it, or check its spelling. Text goes in quotes."
            self.names.missing(node, self.package, similar, "name", hint)

    def _not_a_value(self, option: nodes.Expression) -> None:
        written = option.span.text
        hint = f"Write `picked({written})` for its count of picks, or `picked({written}) > 0`."
        self.error(Code.WRONG_TYPE, option, f"`{written}` is an option's name, not a value.", hint)

    def _member(self, node: nodes.Dot) -> Symbol | None:
        if isinstance(node.owner, nodes.Name) and not self.local(node.owner.name):
            procedure = self.package.find(node.owner.name)
            if isinstance(procedure, Routine):
                if find_option(procedure, node.field.name, self.package):
                    self._not_a_value(node)
                    return None
        owner, name = self.check(node.owner), node.field
        if isinstance(owner, Shape) and (member := owner.field(name.name, self.package)):
            self.program.meaning[name] = member
            return member
        if is_unknown(owner):
            return None
        if not isinstance(owner, Shape):
            message = f"Only things have fields, and this is {described(owner)}."
            hint = "A list is used with `len(...)`, `+=`, `-=`, `in` and `[1]`."
            hint = hint if isinstance(owner, ListType) else hints.VALUES.get(name.name, "")
            self.error(Code.WRONG_TYPE, node.owner, message, hint)
            return None
        members = [m for m in owner.all_members().values() if not isinstance(m, OptionName)]
        if find_option(owner, name.name, self.package):
            self._not_a_value(node)
        elif hidden := [member for member in members if member.name == name.name]:
            message = f"`{name.name}` is private to the story `{hidden[0].package.name}`."
            self.error(Code.PRIVATE_NAME, name, message, "Only that story can use it.")
        else:
            known = [member.name for member in owner.fields(self.package)]
            whose = f"`{owner}`" if isinstance(owner, Thing) else described(owner).capitalize()
            message = f"{whose} has no field or part `{name.name}`."
            hint = f"It has {listed(known)}."
            if name.name in ("title", "name"):
                hint = f"A thing prints as its title: write `{{{node.owner.span.text}}}`."
            self.report.unknown(Code.UNKNOWN_FIELD, name, message, known, hint)
        return None
