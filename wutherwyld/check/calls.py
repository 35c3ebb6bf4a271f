"""Checks a call: what it calls, and which argument fills which parameter."""

from wutherwyld.check import functions, hints, media
from wutherwyld.check.builtins import FUNCTIONS, Trait, having
from wutherwyld.check.report import listed
from wutherwyld.check.resolver import Resolver
from wutherwyld.check.symbols import Builtin, Local, Routine, Symbol, Thing
from wutherwyld.check.types import UNKNOWN, VOID, Type, a
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.spelling import did_you_mean, nearest
from wutherwyld.project.media import SUFFIXES
from wutherwyld.syntax import keywords, nodes

_IF_PROSE = "If this line is prose, start it with > and a space."
_KEYWORDS = keywords.STATEMENTS | {"var", "def", "on", "expect"}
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
    elif hint := hints.STATEMENTS.get(name.name):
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


def _is_opened_panel(checker: Resolver) -> bool:
    """The status is always on show, and has no room for a picture."""
    return checker.routine.role == "panel" and checker.routine.name != "status"


def _builtin(checker: Resolver, name: str, call: nodes.Call) -> Type:
    if name == "original":
        return check_original(checker, call, call.arguments)
    function, in_a_test = FUNCTIONS[name], checker.routine.role == "test"
    checker.routine.pauses |= name in having(Trait.PAUSES)
    if name in having(Trait.IN_TESTS) and not in_a_test:
        hint = "To ask the player for text, use `ask`." * (name == "answer")
        checker.error(Code.MISPLACED, call.callee, f"`{name}` belongs in a test.", hint)
    elif name == "ask" and in_a_test:
        hint = 'Put the `ask` in a scene or a procedure, and `answer "TEXT"` here.'
        checker.error(Code.MISPLACED, call, "A test answers questions; it cannot ask them.", hint)
    elif name in having(Trait.ROLLS):
        checker.impure(call, f"use chance (`{name}`)")
    elif name in having(Trait.ACTS) and not (name == "picture" and _is_opened_panel(checker)):
        checker.impure(call, "use `ask`" if name == "ask" else f"run `{name}`")
    given, hint = len(call.arguments), f"Write `{function.form}`."
    if any(argument.name for argument in call.arguments):
        message = f"`{name}` takes its arguments by place, not by name."
    elif name in SUFFIXES and given == 1:
        message = f"A {name} needs a description, for a terminal or a screen reader."
        hint += ' If it is only decoration, give "".'
    elif given == 0 if (is_open := "..." in function.takes) else given != len(function.takes):
        wanted = "1 argument or more" if is_open else _arguments(len(function.takes))
        message = f"`{name}` takes {wanted}, not {given}."
    else:
        values = [argument.value for argument in call.arguments]
        result = functions.check_arguments(checker, function, values)
        if name == "plural":
            checker.program.plural_calls[call] = checker.package
        if name in SUFFIXES and checker.program.types[values[0]] is not UNKNOWN:
            if found := media.find_media(name, values[0], checker.package, checker.report):
                checker.program.media[call] = found
        return result
    checker.error(Code.ARGUMENTS, call, message, hint)
    return UNKNOWN


def check_original(
    checker: Resolver, node: nodes.Expression, arguments: list[nodes.Argument]
) -> Type:
    """Check `original`: a call of the routine that this amendment replaces."""
    routine, replaced = checker.routine, checker.routine.replaces
    if replaced is None:
        message = "`original` means something only inside an `amend`."
        hint = "To reuse what a kind does, move it to a procedure that both can call."
        if routine.in_amend:
            message, hint = "This replaces nothing, so it has no `original`.", "Remove it."
        checker.error(Code.MISPLACED, node, message, hint)
        return UNKNOWN
    if replaced.formula is None:
        if not isinstance(node, nodes.Call):
            hint = f"Write `original({', '.join(local.name for local in routine.parameters)})`."
            checker.error(Code.WRONG_TYPE, node, "Here `original` must be called.", hint)
            return UNKNOWN
        checker.impure(node, "call `original`")
        routine.calls.add(replaced.origin)
    checker.program.originals[node] = replaced
    bind_arguments(checker, replaced, node, arguments, defaults=replaced)
    return VOID if replaced.role == "change" else checker.type_of(replaced, node)


def bind_arguments(
    checker: Resolver,
    routine: Routine,
    call: nodes.Expression,
    arguments: list[nodes.Argument],
    defaults: Routine | None = None,
) -> None:
    """Defaults come from the last amendment of the routine, unless `defaults` names another."""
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
    amended = (defaults or routine.final).parameters
    filled = [
        given.get(slot) or (amended[slot:] or [parameter])[0].default or parameter.default
        for slot, parameter in enumerate(routine.parameters)
    ]
    if lacking := [name for name, value in zip(names, filled, strict=True) if value is None]:
        message = f"`{routine}` {'also ' * bool(given)}needs a value for {listed(lacking)}."
        hint = _declared_as(routine)
        if defaults:
            passed = ", ".join(local.name for local in checker.routine.parameters)
            hint = f"Pass them on: `original {passed}`, or in an expression `original({passed})`."
        checker.error(Code.ARGUMENTS, call, message, hint)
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
