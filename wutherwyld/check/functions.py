"""The built-in functions: what each takes and gives."""

from collections.abc import Callable
from typing import NamedTuple

from wutherwyld.check.resolver import Resolver
from wutherwyld.check.symbols import Enum, Kind, Shape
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


class Function(NamedTuple):
    form: str  # how it is written, for messages and for an editor
    rule: Rule
    arity: int | None  # None for one or more


CHANCE = frozenset({"pool", "roll", "pick", "shuffle"})
PROCEDURES = frozenset({"leave", "reset", "goto", "picture", "sound", "answer"})
STATEMENTS = PROCEDURES | {"ask"}  # these do something, so each may stand on a line alone
PAUSING = frozenset({"leave", "goto", "ask"})
IN_TESTS = frozenset({"said", "offered", "offers", "ended", "returned", "answer"})
_OPENLY = 'openly(DICE) or openly(DICE, "WHAT THEY ARE FOR")'
_PLURAL = 'plural(NUMBER, "coin", "coins")'


def _takes(form: str, result: Type, *wanted: Type | str) -> Function:
    """A function with fixed types. A string names a built-in kind."""

    def rule(checker: Resolver, arguments: Arguments) -> Type:
        for argument, type_ in zip(arguments, wanted, strict=True):
            kind = checker.program.builtin_kind(type_) if isinstance(type_, str) else type_
            checker.expect(argument, kind, f"`{form}`")
        return result

    return Function(form, rule, len(wanted))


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
        checker.error(Code.ARGUMENTS, arguments[2], message, f"Write `{_OPENLY}`.")
    for purpose in arguments[1:2]:
        checker.expect(purpose, TEXT, "what the dice are for")
    return checker.check(arguments[0])


def _vary(checker: Resolver, arguments: Arguments) -> Type:
    return checker.purely("an argument of `vary` or `stages`", checker.common_to, arguments)


def _plural(checker: Resolver, arguments: Arguments) -> Type:
    """`check.plurals` counts the forms, once the language is known."""
    for place, argument in enumerate(arguments):
        checker.expect(argument, TEXT if place else INT, f"`{_PLURAL}`")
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


def _media(checker: Resolver, arguments: Arguments) -> Type:
    checker.check(arguments[0])  # `calls` finds its file
    checker.expect(arguments[1], TEXT, "the description")
    return VOID


_NUMBERS, _TRUTHS = ListType(INT), ListType(BOOL)
FUNCTIONS = {
    "len": Function("len(LIST)", _len, 1),
    "sum": _takes("sum(NUMBERS)", INT, _NUMBERS),
    "abs": _takes("abs(NUMBER)", INT, INT),
    "any": _takes("any(CONDITIONS)", BOOL, _TRUTHS),
    "all": _takes("all(CONDITIONS)", BOOL, _TRUTHS),
    "min": Function("min(LIST) or min(A, B)", _extreme, None),
    "max": Function("max(LIST) or max(A, B)", _extreme, None),
    "sorted": _takes("sorted(NUMBERS)", _NUMBERS, _NUMBERS),
    "count": Function("count(LIST, ITEM)", _search, 2),
    "index": Function("index(LIST, ITEM)", _search, 2),
    "first": Function("first(THINGS)", _first, 1),
    "join": _takes("join(LIST, TEXT)", TEXT, ListType(UNKNOWN), TEXT),
    "every": Function("every(KIND, ENUM or TABLE)", _every, 1),
    "visits": _takes("visits(THING)", INT, "thing"),
    "vary": Function('vary("a", "b")', _vary, None),
    "stages": Function('stages("first", "again", "ever after")', _vary, None),
    "capital": _takes("capital(VALUE)", TEXT, UNKNOWN),
    "an": _takes("an(VALUE)", TEXT, UNKNOWN),
    "plural": Function(_PLURAL, _plural, None),
    "ask": _takes('ask("QUESTION", "DEFAULT")', TEXT, TEXT, TEXT),
    "goto": Function("goto THING", _goto, 1),
    "picture": Function('picture "FILE.png", "WHAT IT SHOWS"', _media, 2),
    "sound": Function('sound "FILE.ogg", "WHAT IS HEARD"', _media, 2),
    "answer": _takes('answer "TEXT"', VOID, TEXT),
    "pool": _takes("pool(COUNT, SIDES)", _NUMBERS, INT, INT),
    "roll": Function("roll(TABLE)", _roll, 1),
    "pick": Function("pick(LIST)", _pick, 1),
    "shuffle": Function("shuffle(LIST)", _shuffle, 1),
    "openly": Function(_OPENLY, _openly, None),
    # It takes what the amended routine took, so `calls` checks it.
    "original": _takes("original", UNKNOWN),
    "leave": _takes("leave THING", VOID, "thing"),
    "reset": _takes("reset THING", VOID, "thing"),
    "said": _takes("said(TEXT)", BOOL, TEXT),
    "offered": _takes("offered(TEXT)", BOOL, TEXT),
    "offers": _takes("offers()", ListType(TEXT)),
    "ended": _takes("ended(ENDING)", BOOL, "ending"),
    "returned": _takes("returned(VALUE)", BOOL, UNKNOWN),
}
NAMES = tuple(FUNCTIONS)
