"""Checks the arguments of a built-in: by its row's types, or else by a rule of its own."""

from collections.abc import Callable

from wutherwyld.check.builtins import (
    FUNCTIONS,
    Function,
)
from wutherwyld.check.picked import check_picked
from wutherwyld.check.resolver import Resolver
from wutherwyld.check.symbols import Enum, Kind, Shape, Variable
from wutherwyld.check.types import (
    BOOL,
    EMPTY,
    INT,
    TEXT,
    UNKNOWN,
    VOID,
    ListType,
    TableType,
    Type,
    described,
    is_unknown,
)
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

Arguments = list[nodes.Expression]
Rule = Callable[[Resolver, Arguments], Type]

_BASIC: dict[str, Type] = {"int": INT, "bool": BOOL, "text": TEXT, "any": UNKNOWN, "": VOID}


def check_arguments(checker: Resolver, function: Function, arguments: Arguments) -> Type:
    """Gives the type of the result. There must be as many arguments as the row says."""
    if "?" in function.takes:
        return _RULES[function.name](checker, arguments)
    for argument, wanted in zip(arguments, function.takes, strict=True):
        checker.expect(argument, _type(checker, wanted), f"`{function.form}`")
    return _type(checker, function.gives)


def _type(checker: Resolver, written: str) -> Type:
    if written.startswith("list of "):
        return ListType(_type(checker, written.removeprefix("list of ")))
    return _BASIC[written] if written in _BASIC else checker.program.builtin_kind(written)


def _len(checker: Resolver, arguments: Arguments) -> Type:
    if (given := checker.check(arguments[0])) is not TEXT:
        checker.item_of(given, arguments[0], "`len`")
    return INT


def _extreme(checker: Resolver, arguments: Arguments) -> Type:
    given = checker.common_to(arguments)
    if len(arguments) == 1:
        given = checker.item_of(given, arguments[0], "`min` or `max` of one value")
    if isinstance(given, Enum) or is_unknown(given):
        return given
    checker.require(given, INT, arguments[0], "`min` or `max`")
    return INT


def _search(checker: Resolver, arguments: Arguments) -> Type:
    item = checker.items(arguments[0], "the first argument")
    checker.comparable(item, checker.check(arguments[1]), arguments[1])
    return INT


def _first(checker: Resolver, arguments: Arguments) -> Type:
    item = checker.items(arguments[0], "`first`")
    if isinstance(item, Shape) or item is UNKNOWN:
        return item
    message = f"`first` takes a list of things, but this is {described(ListType(item))}."
    checker.error(Code.WRONG_TYPE, arguments[0], message, "For any other list, write `items[1]`.")
    return UNKNOWN


def _every(checker: Resolver, arguments: Arguments) -> Type:
    (name,) = arguments
    if isinstance(name, nodes.Name):
        # A local often has a kind's name (`for item in ...`). Here the kind is meant.
        local = checker.local(name.name)
        symbol = checker.package.find(name.name)
        if isinstance(symbol, Kind | Enum) and not (local and isinstance(local.type, TableType)):
            checker.program.meaning[name] = symbol
            return ListType(symbol)
    return ListType(_table(checker, name, "`every` takes a kind, an enum or a table", ""))


def _title(checker: Resolver, arguments: Arguments) -> Type:
    (variable,) = arguments
    given = checker.check(variable)
    if not is_unknown(given) and not isinstance(checker.program.referent(variable), Variable):
        hint = "Give a `var` or a stored field by its name: `title(health)`."
        if isinstance(given, Shape | TableType):
            hint = f"This prints as its title: write `{{{variable.span.text}}}`."
        elif isinstance(variable, nodes.Text):
            hint += ' To give a scene a title, write `scene NAME "Title":`.'
        checker.error(Code.WRONG_TYPE, variable, "`title` takes a variable.", hint)
        return UNKNOWN
    return TEXT


def _roll(checker: Resolver, arguments: Arguments) -> Type:
    hint = "Dice roll by themselves (`2d6`), and `pick` takes a list."
    return _table(checker, arguments[0], "`roll` takes a table", hint)


def _table(checker: Resolver, table: nodes.Expression, rule: str, hint: str) -> Type:
    given = checker.check(table)
    if isinstance(given, TableType):
        return given.kind
    if not is_unknown(given):
        checker.error(Code.WRONG_TYPE, table, f"{rule}, but this is {described(given)}.", hint)
    return UNKNOWN


def _pick(checker: Resolver, arguments: Arguments) -> Type:
    item = checker.items(arguments[0], "`pick`")
    if item is EMPTY:
        checker.error(Code.WRONG_TYPE, arguments[0], "There is nothing here to pick from.")
        return UNKNOWN
    return item


def _shuffle(checker: Resolver, arguments: Arguments) -> Type:
    return ListType(checker.items(arguments[0], "`shuffle`"))


def _openly(checker: Resolver, arguments: Arguments) -> Type:
    if len(arguments) > 2:
        message = f"`openly` takes 1 or 2 arguments, not {len(arguments)}."
        checker.error(Code.ARGUMENTS, arguments[2], message, f"Write `{FUNCTIONS['openly'].form}`.")
    for purpose in arguments[1:2]:
        checker.expect(purpose, TEXT, "what the dice are for")
    return checker.check(arguments[0])


def _vary(checker: Resolver, arguments: Arguments) -> Type:
    return checker.purely("an argument of `vary` or `stages`", checker.common_to, arguments)


def _plural(checker: Resolver, arguments: Arguments) -> Type:
    """`check.plurals` counts the forms, once the language is known."""
    for place, argument in enumerate(arguments):
        checker.expect(argument, TEXT if place else INT, f"`{FUNCTIONS['plural'].form}`")
    return TEXT


def _goto(checker: Resolver, arguments: Arguments) -> Type:
    (target,), program, routine = arguments, checker.program, checker.routine
    ending, written = program.builtin_kind("ending"), target.span.text
    if isinstance(target, nodes.Name) and not checker.local(target.name):
        if (named := checker.package.find(target.name)) and named.noun == "procedure":
            message = f"`{named}` is a procedure, and `goto` goes to a thing."
            checker.error(Code.WRONG_TYPE, target, message, f"To call it, write `{named}` alone.")
            return VOID
    checker.expect(target, program.builtin_kind("thing"), "`goto`")
    if isinstance(given := program.types[target], Shape) and given.is_a(ending):
        checker.error(
            Code.WRONG_TYPE, target, "`goto` cannot go to an ending.", f"Write `end {written}`."
        )
        return VOID
    if routine.role == "test":
        message = "Nothing is in play in a test, for `goto` to stop."
    elif routine.owner and routine.owner.is_a(ending):
        message = "The game is over once an ending plays, so it cannot `goto` anywhere."
    elif routine.role == "part" and routine.key == "exit":
        message = "An `exit` runs as its thing stops, so it cannot `goto` anywhere."
    else:
        return VOID
    checker.error(Code.MISPLACED, target, message, f"Write `play {written}`.")
    return VOID


def _answer(checker: Resolver, arguments: Arguments) -> Type:
    for paragraph in arguments:
        checker.expect(paragraph, TEXT, "`answer`")
    return VOID


def _media(checker: Resolver, arguments: Arguments) -> Type:
    checker.check(arguments[0])  # `calls` finds its file
    checker.expect(arguments[1], TEXT, "the description")
    return VOID


_RULES: dict[str, Rule] = {
    "len": _len,
    "min": _extreme,
    "max": _extreme,
    "count": _search,
    "index": _search,
    "first": _first,
    "every": _every,
    "picked": check_picked,
    "title": _title,
    "vary": _vary,
    "stages": _vary,
    "plural": _plural,
    "goto": _goto,
    "answer": _answer,
    "picture": _media,
    "sound": _media,
    "roll": _roll,
    "pick": _pick,
    "shuffle": _shuffle,
    "openly": _openly,
}
