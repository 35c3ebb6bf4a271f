"""Checks a call: what it calls, and which argument fills which parameter."""

from wutherwyld.check import advice, functions
from wutherwyld.check.report import listed
from wutherwyld.check.resolver import Resolver
from wutherwyld.check.symbols import Builtin, Local, Routine, Symbol, Thing
from wutherwyld.check.types import UNKNOWN, Type, a
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.spelling import did_you_mean, nearest
from wutherwyld.syntax import keywords, nodes

_IF_PROSE = "If this line is prose, start it with > and a space."
_KEYWORDS = keywords.STATEMENTS | keywords.MEMBERS | {"expect"}
_DECLARING = keywords.DECLARATIONS - keywords.MEMBERS


def check_call(checker: Resolver, call: nodes.Call, statement: bool = False) -> Type:
    callee = call.callee
    if statement and _not_code(checker, call):
        return UNKNOWN
    symbol = checker.resolve(callee, _IF_PROSE * statement)
    if isinstance(symbol, Builtin):
        return _builtin(checker, symbol.name, call)
    if isinstance(symbol, Routine):
        if symbol.role != "def":
            checker.impure(call, f"call the {symbol.role} `{symbol}`")
            checker.routine.calls.add(symbol.origin)
        bind_arguments(checker, symbol, call, call.arguments)
        return checker.type_of(symbol, call)
    if isinstance(symbol, Thing) and symbol.damaged:
        return UNKNOWN  # it may have been meant for a procedure
    if symbol is not None:
        message = f"`{symbol}` is {a(symbol.noun)}, so it cannot be called."
        if statement and symbol.noun == "kind":
            message = "A declaration cannot be inside a block."
        elif statement:
            message = f"`{symbol}` is {a(symbol.noun)}, and naming it does nothing."
        code = Code.MISPLACED if statement and symbol.noun == "kind" else Code.NOT_CALLABLE
        checker.error(code, callee, message, _instead(checker, symbol, call))
    elif not isinstance(callee, nodes.Name | nodes.Dot):
        checker.error(Code.NOT_CALLABLE, callee, "This does nothing by itself.", _IF_PROSE)
    # After an unknown word, more plain words are most likely the rest of a sentence.
    if not (statement and all(isinstance(given.value, nodes.Name) for given in call.arguments)):
        _check_anyway(checker, call.arguments)
    return UNKNOWN


def _not_code(checker: Resolver, call: nodes.Call) -> bool:
    """Report a line that only happens to parse as a call."""
    name = call.callee
    if not isinstance(name, nodes.Name) or checker.local(name.name):
        return False
    if checker.package.find(name.name) or checker.report.doubtful(name.name):
        return False
    keyword = nearest(name.name, _KEYWORDS) if call.arguments and checker.report.suggests else None
    if keyword in ("let", "var", "def", "on") or (name.name in _DECLARING and call.arguments):
        declared = call.arguments[0].name or call.arguments[0].value
        if isinstance(declared, nodes.Name) and declared.name != name.name:
            checker.report.excuse(declared)
    if name.name in _DECLARING:
        message = "A declaration cannot be inside a block."
        checker.error(Code.MISPLACED, name, message, "Move it to the left margin.")
    elif name.name in keywords.DIRECTIONS:
        checker.error(Code.MISPLACED, name, f"`{name.name}` belongs in a test.", _IF_PROSE)
    elif hint := advice.STATEMENTS.get(name.name):
        checker.error(Code.SYNTAX, name, "This is not how Wyld says it.", hint)
    elif name.name.lower() in keywords.STATEMENTS | keywords.RESERVED and _reads_as_code(
        checker, call
    ):
        hint = f"Write `{name.name.lower()}`. {_IF_PROSE}"
        checker.error(Code.SYNTAX, name, "The words of the language are in small letters.", hint)
    elif (
        name.name[0].isupper()
        and name.name.lower() != keyword
        and not checker.package.find(name.name.lower())
    ):
        message = "This looks like prose, but has no marker."
        checker.error(Code.BARE_PROSE, call, message, "Start prose with > and a space.")
    elif (
        keyword and keyword != name.name and not nearest(name.name, checker.package.names(Routine))
    ):
        checker.error(
            Code.UNKNOWN_NAME,
            name,
            f"Nothing is called `{name.name}`.",
            f"Did you mean `{keyword}`?",
        )
    else:
        return False
    return True


def _reads_as_code(checker: Resolver, call: nodes.Call) -> bool:
    names = [given.value for given in call.arguments if isinstance(given.value, nodes.Name)]
    return all(checker.local(name.name) or checker.package.find(name.name) for name in names)


def _instead(checker: Resolver, symbol: Symbol, call: nodes.Call) -> str:
    if isinstance(symbol, Local) and checker.package.find(symbol.name):
        return f"The local on line {symbol.span.line} hides the other `{symbol}`. Rename it."
    if symbol.noun == "thing":
        return f"To play it, write `play {symbol}`."
    if symbol.noun == "kind":
        return "A thing is declared at the left margin."
    name, rest = call.callee.span.text, call.span.text[len(call.callee.span.text) :].strip()
    if symbol.noun == "enum member":
        return "A branch goes one indent under its `match`, or under the call that it answers."
    if rest.startswith("-"):
        return f"To take from it, write `{name} -= {rest[1:].strip()}`."
    return (
        f"To change it, write `{name} = {rest or '...'}`; to branch on it, write `match {name}:`."
    )


def _builtin(checker: Resolver, name: str, call: nodes.Call) -> Type:
    function = functions.FUNCTIONS[name]
    if name in functions.CHANCE:
        checker.impure(call, f"use chance (`{name}`)")
    elif name in functions.PROCEDURES:
        checker.impure(call, f"`{name}`")
        checker.routine.pauses |= name == "leave"
    elif name in functions.IN_TESTS and checker.routine.role != "test":
        checker.error(Code.MISPLACED, call.callee, f"`{name}` belongs in a test.")
    given = len(call.arguments)
    if any(argument.name for argument in call.arguments):
        message = f"`{name}` takes its arguments by place, not by name."
    elif given == 0 if function.arity is None else given != function.arity:
        wanted = "1 argument or more" if function.arity is None else _arguments(function.arity)
        message = f"`{name}` takes {wanted}, not {given}."
    else:
        return function.rule(checker, [argument.value for argument in call.arguments])
    checker.error(Code.ARGUMENTS, call, message, f"Write `{function.form}`.")
    return UNKNOWN


def bind_arguments(
    checker: Resolver,
    routine: Routine,
    call: nodes.Expression,
    arguments: list[nodes.Argument],
) -> None:
    if checker.routine.role == "def":
        used = call.callee if isinstance(call, nodes.Call) else call
        checker.program.formula_uses.setdefault(checker.routine, []).append(used)
    if not arguments and not routine.parameters:
        checker.program.arguments[call] = []
        return
    names = [parameter.name for parameter in routine.parameters]
    given: dict[int, nodes.Expression] = {}
    by_name = False
    for place, argument in enumerate(arguments):
        name, hint = argument.name, ""
        by_name = by_name or name is not None
        if name is not None and name.name not in names:
            message = f"`{routine}` has no parameter `{name.name}`."
            hint = did_you_mean(name.name, names)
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
        checker.error(Code.ARGUMENTS, argument, message, hint or _declared_as(routine))
        _check_anyway(checker, arguments[place:])
        return
    amended = routine.final.parameters
    filled = [
        given.get(slot) or (amended[slot:] or [parameter])[0].default or parameter.default
        for slot, parameter in enumerate(routine.parameters)
    ]
    if lacking := [name for name, value in zip(names, filled, strict=True) if value is None]:
        message = f"`{routine}` {'also ' * bool(given)}needs a value for {listed(lacking)}."
        checker.error(Code.ARGUMENTS, call, message, _declared_as(routine))
    checker.program.arguments[call] = [value for value in filled if value is not None]


def _declared_as(routine: Routine) -> str:
    return f"It is declared as `{signature(routine)}`."


def signature(routine: Routine) -> str:
    """A routine's name and parameters, as its declaration would give them."""
    written = []
    for parameter in routine.parameters:
        default = parameter.default.formula if parameter.default else None
        type_ = f": {parameter.type}" if parameter.type not in (None, UNKNOWN) else ""
        written.append(parameter.name + type_ + (f" = {default.span.text}" if default else ""))
    return f"{routine}({', '.join(written)})" if written else routine.name


def _check_anyway(checker: Resolver, arguments: list[nodes.Argument]) -> None:
    for argument in arguments:
        checker.check(argument.value)


def _arguments(count: int) -> str:
    return {0: "no arguments", 1: "1 argument"}.get(count, f"{count} arguments")
