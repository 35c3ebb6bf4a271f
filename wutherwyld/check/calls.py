"""Checks a call: what it calls, and which argument fills which parameter."""

from typing import TYPE_CHECKING

from wutherwyld.check import functions
from wutherwyld.check.report import did_you_mean, listed
from wutherwyld.check.symbols import Builtin, Local, Routine, Symbol
from wutherwyld.check.types import UNKNOWN, Type, a
from wutherwyld.syntax import nodes

if TYPE_CHECKING:
    from wutherwyld.check.expressions import ExpressionChecker

_TEST_WORDS = ("seed", "dice", "choose", "expect")
# What writers bring from other languages.
_HABITS = {
    "continue": "There is no `continue`: put the rest of the loop under an `if`.",
    "goto": "To go to a scene, write `play NAME`.",
    "print": "Start prose with > and a space.",
    "end": "Name the ending: `end NAME`. A block ends where its indent does.",
    "play": "Name what to play: `play NAME`.",
    "set": "To assign, write `name = value`.",
    "var": "A `var` belongs at the left margin or at the top of a thing. For a local, write `let`.",
}


def check_call(checker: "ExpressionChecker", call: nodes.Call, statement: bool = False) -> Type:
    callee = call.callee
    if statement and _not_code(checker, call):
        return UNKNOWN
    symbol = checker.resolve(callee)
    if isinstance(symbol, Builtin):
        return _builtin(checker, symbol.name, call)
    if isinstance(symbol, Routine):
        if symbol.role != "def":
            checker.impure(callee, f"call the {symbol.role} `{symbol}`")
            checker.routine.calls.add(symbol.origin)
        bind_arguments(checker, symbol, call, call.arguments)
        return checker.type_of(symbol, call)
    if symbol is not None:
        message = f"`{symbol}` is {a(symbol.noun)}, so it cannot be called."
        checker.error("not-callable", callee, message, _instead(checker, symbol, call))
    elif not isinstance(callee, nodes.Name | nodes.Dot):
        hint = "If this is meant to be read by the player, start it with > and a space."
        checker.error("not-callable", callee, "This does nothing by itself.", hint)
    _check_anyway(checker, call.arguments)
    return UNKNOWN


def _not_code(checker: "ExpressionChecker", call: nodes.Call) -> bool:
    """Report a line that only happens to parse as a call."""
    name = call.callee
    if not isinstance(name, nodes.Name) or checker.local(name.name):
        return False
    if checker.package.find(name.name) or checker.report.doubtful(name.name):
        return False
    if name.name in _TEST_WORDS:
        checker.error("misplaced", name, f"`{name.name}` belongs in a test.")
    elif name.name in _HABITS:
        checker.error("unknown-name", name, f"`{call.span.text}` is not Wyld.", _HABITS[name.name])
    elif name.name[0].isupper() and not checker.package.find(name.name.lower()):
        message = "This looks like prose, but has no marker."
        checker.error("bare-prose", call, message, "Start prose with > and a space.")
    else:
        return False
    return True


def _instead(checker: "ExpressionChecker", symbol: Symbol, call: nodes.Call) -> str:
    if isinstance(symbol, Local) and checker.package.find(symbol.name):
        return f"The local on line {symbol.span.line} hides the other `{symbol}`. Rename it."
    if symbol.noun == "thing":
        return f"To play it, write `play {symbol}`."
    if symbol.noun == "kind":
        return "A thing is declared at the left margin."
    return f"To change it, write `{call.callee.span.text} = ...`; to branch on it, use `match`."


def _builtin(checker: "ExpressionChecker", name: str, call: nodes.Call) -> Type:
    function = functions.FUNCTIONS[name]
    if name in functions.CHANCE:
        checker.impure(call, f"use chance (`{name}`)")
    elif name in functions.PROCEDURES:
        checker.impure(call, f"`{name}`")
        checker.routine.pauses |= name == "leave"
    elif name in functions.IN_TESTS and checker.routine.role != "test":
        checker.error("misplaced", call.callee, f"`{name}` belongs in a test.")
    given = len(call.arguments)
    if any(argument.name for argument in call.arguments):
        message = f"`{name}` takes its arguments by place, not by name."
    elif given == 0 if function.arity is None else given != function.arity:
        message = f"`{name}` takes {_arguments(1 if function.arity is None else function.arity)}, not {given}."
    else:
        return function.rule(checker, [argument.value for argument in call.arguments])
    checker.error("arguments", call, message, f"Write `{function.form}`.")
    return UNKNOWN


def bind_arguments(
    checker: "ExpressionChecker",
    routine: Routine,
    call: nodes.Expression,
    arguments: list[nodes.Argument],
) -> None:
    checker.program.use_formulas.add(checker.routine)
    names = [parameter.name for parameter in routine.parameters]
    given: dict[int, nodes.Expression] = {}
    by_name = False
    for place, argument in enumerate(arguments):
        name, hint = argument.name, f"It is declared as `{signature(routine)}`."
        by_name = by_name or name is not None
        if name is not None and name.name not in names:
            message = f"`{routine}` has no parameter `{name.name}`."
            hint = did_you_mean(name.name, names) or hint
        elif name is None and by_name:
            message = "This argument follows a named one, so it needs a name too."
        elif name is None and place >= len(names):
            message = f"`{routine}` takes {_arguments(len(names))}, not {len(arguments)}."
        elif (slot := names.index(name.name) if name else place) in given:
            message = f"`{names[slot]}` is given twice."
        else:
            parameter, given[slot] = routine.parameters[slot], argument.value
            if name:
                checker.program.meaning[name] = parameter
            checker.expect(argument.value, checker.type_of(parameter, call), f"`{routine}`")
            continue
        checker.error("arguments", argument, message, hint)
        _check_anyway(checker, arguments[place:])
        return
    amended = routine.final.parameters
    filled = [
        given.get(slot) or (amended[slot:] or [parameter])[0].default or parameter.default
        for slot, parameter in enumerate(routine.parameters)
    ]
    if lacking := [name for name, value in zip(names, filled, strict=True) if value is None]:
        hint = f"It is declared as `{signature(routine)}`."
        checker.error("arguments", call, f"`{routine}` also needs {listed(lacking)}.", hint)
    checker.program.arguments[call] = [value for value in filled if value is not None]


def signature(routine: Routine) -> str:
    """A routine's name and parameters, as its declaration would give them."""
    written = []
    for parameter in routine.parameters:
        default = parameter.default.formula if parameter.default else None
        type_ = f": {parameter.type}" if parameter.type not in (None, UNKNOWN) else ""
        written.append(parameter.name + type_ + (f" = {default.span.text}" if default else ""))
    return f"{routine}({', '.join(written)})" if written else routine.name


def _check_anyway(checker: "ExpressionChecker", arguments: list[nodes.Argument]) -> None:
    for argument in arguments:
        checker.check(argument.value)


def _arguments(count: int) -> str:
    return {0: "no arguments", 1: "1 argument"}.get(count, f"{count} arguments")
