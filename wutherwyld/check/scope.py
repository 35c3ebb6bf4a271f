"""What checking one routine keeps track of: its locals, its purity, and the types it waits for."""

from collections.abc import Callable
from typing import TypeVar

from wutherwyld.check import hints, types
from wutherwyld.check.names import Names
from wutherwyld.check.symbols import Local, Member, Routine, Shape, Variable
from wutherwyld.check.types import EMPTY, NONE, UNKNOWN, ListType, Type, described
from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

_Given = TypeVar("_Given")
_Found = TypeVar("_Found")

_PURE_PLACES = {
    "def": "a def",
    "initial": "an initial value",
    "default": "a default",
    "title": "a title",
    "spendable": "`spendable`",
    "price_note": "`price_note`",
    "always": "an `always` condition",
    "value": "a look at the game",
    "panel": "a panel",
    "row": "a table's row",
}


def typed_by(member: Member) -> Routine:
    """The routine whose result is this member's type."""
    origin = member.origin
    routine = origin.initial if isinstance(origin, Variable) else origin
    assert isinstance(routine, Routine)
    return routine


class Scope:
    def __init__(self, names: Names, routine: Routine) -> None:
        self.names, self.routine = names, routine
        self.program, self.report, self.package = names.program, names.report, routine.package
        self.pure = _PURE_PLACES.get(routine.role)
        self.blocks = [{local.name: local for local in routine.locals_in}]
        # Formulas whose types are not inferred yet, and where each was needed.
        self.uninferred: dict[Routine, nodes.Node] = {}

    def error(self, code: Code, node: nodes.Node, message: str, hint: str = "") -> None:
        self.report.error(code, node.span, message, hint)

    def type_of(self, symbol: Member | Local, needed_at: nodes.Node) -> Type:
        if isinstance(symbol, Local):
            if symbol.type is not None or symbol.default is None:
                return symbol.type or UNKNOWN
            symbol = symbol.default
        routine = typed_by(symbol)
        if routine.result is None:
            self.uninferred.setdefault(routine, needed_at)
        return routine.result or UNKNOWN

    def local(self, name: str) -> Local | None:
        for block in reversed(self.blocks):
            if name in block:
                return block[name]
        return None

    def bind(self, name: nodes.Name, type_: Type) -> None:
        local = self.program.meaning[name] = Local(name.name, name.span, self.package)
        local.type = type_
        self.routine.locals.append(local)
        if (earlier := self.blocks[-1].setdefault(name.name, local)) is not local:
            hint = f"To change it, leave out `let`: {name.name} = ..."
            self.report.repeated(name.name, name.span, earlier.span, hint)

    def purely(self, place: str, check: Callable[[_Given], _Found], given: _Given) -> _Found:
        """Check something in a place that must not change the game."""
        outer, self.pure = self.pure, self.pure or place
        found = check(given)
        self.pure = outer
        return found

    def impure(self, node: nodes.Node, action: str) -> None:
        """Report something that changes the game, if this place must not."""
        if self.pure:
            message = f"{self.pure[0].upper()}{self.pure[1:]} cannot {action}."
            hint = "Do it in a scene or a procedure, and keep the result in a `var`."
            if action.startswith(("change", "run")) or isinstance(node, nodes.Statement):
                hint = "Move this line to a scene or a procedure."
            elif self.routine.role not in _PURE_PLACES:
                hint = (
                    f"Put `let result = {node.span.text}` on a line above, and use `result` here."
                )
            self.error(Code.IMPURE, node, message, hint)

    def require(self, given: Type, wanted: Type, node: nodes.Node, user: str) -> None:
        if given is not wanted and not types.fits(given, wanted):
            message = f"{user[0].upper()}{user[1:]} needs {described(wanted)}"
            hint = hints.for_type(given, wanted, node, self.package)
            if user == "`end`" and isinstance(given, Shape):
                hint = f"Write `play {node.span.text}`, or declare it with `ending`."
            self.error(Code.WRONG_TYPE, node, f"{message}, but this is {described(given)}.", hint)

    def item_of(self, given: Type, node: nodes.Node, user: str) -> Type:
        if isinstance(given, ListType):
            return given.item
        self.require(given, ListType(UNKNOWN), node, user)
        return UNKNOWN

    def comparable(self, one: Type, other: Type, node: nodes.Node) -> None:
        if types.common(one, other) is None:
            message = f"This is {described(other)}, which is never equal to {described(one)}."
            hint = hints.for_type(other, one, node, self.package)
            self.error(Code.WRONG_TYPE, node, message, hint)

    def inferred(self, given: Type, name: str, value: nodes.Expression) -> Type:
        """The type that a variable takes from its first value."""
        inside, levels = types.innermost(given)
        if inside in (EMPTY, NONE):
            example = "list of " * levels + "thing"
            message = f"The type of `{name}` cannot be told from this."
            self.error(
                Code.NEEDS_TYPE, value, message, f"Write it: `{name}: {example} = ...`, say."
            )
            return UNKNOWN
        if levels > limits.NESTING:
            message = f"Lists are nested more than {limits.NESTING} levels deep."
            self.error(Code.TOO_DEEP, value, message)
            return UNKNOWN
        return types.widened(given)
