"""The table of built-in functions, from which every later stage learns what each one is like.

A new pure one is a row here, and an operation of its name in each engine's `operation_table`.
This module imports no other, so that tools which never check a story can read it cheaply.
"""

from enum import Flag, auto
from functools import cache
from typing import NamedTuple


class Trait(Flag):
    """With none of these, a built-in works out a new value from its arguments alone."""

    # What it does
    ROLLS = auto()  # uses chance
    ACTS = auto()  # does something, so it may stand on a line alone
    PAUSES = auto()  # may wait for the player
    IN_TESTS = auto()  # belongs in a test, and nowhere else
    TAKES_TURNS = auto()  # works out one of its arguments, chosen by a counter that is saved
    READS_GAME = auto()  # reads something that is no argument and no variable
    RUNS_FORMULAS = auto()  # runs titles or a table's rows, so its operation takes the depth

    # What it does with its arguments
    PASSES_ON = auto()  # its result is an argument, or comes out of one
    PRINTS = auto()  # turns the first into words
    COMPARES = auto()
    LOOKS_AT = auto()  # needs a thing or a list, but neither plays it nor keeps it
    READS_TYPED = auto()  # reads words, which stay translatable if a player typed one of them

    # Its result
    NEVER_NEGATIVE = auto()
    MAY_BE_NONE = auto()
    CANNOT_FAIL = auto()  # not even by running out of steps
    GRAMMAR = auto()  # depends on the language, so the whole call is translated


class Function(NamedTuple):
    form: str  # how it is written, for messages and for an editor
    # Types as a story writes them, or "any". A "?" needs a rule in `check.functions`, and so does
    # "...", which is any number more.
    takes: tuple[str, ...]
    gives: str  # "" if it gives no value
    traits: Trait = Trait(0)
    # What it learns from a list of dice: a `PoolRead`, or "" for nothing. See `pool_reads`.
    pool_read: str = "order"
    # Its operation, if that has another name; "" if the compiler writes other instructions.
    lowered_to: str | None = None

    @property
    def name(self) -> str:
        return self.form.replace("(", " ").split()[0]

    @property
    def operation(self) -> str:
        return self.name if self.lowered_to is None else self.lowered_to


_T, _NUMBERS = Trait, "list of int"
_ONE, _SOME = ("?",), ("?", "...")
_DRAWS, _MOVES = _T.ROLLS | _T.PASSES_ON, _T.ACTS | _T.PAUSES
_TURNS, _SEARCHES = _T.TAKES_TURNS | _T.CANNOT_FAIL, _T.COMPARES | _T.NEVER_NEGATIVE
_MEASURES = _T.LOOKS_AT | _T.NEVER_NEGATIVE
_ROWS = (
    Function("len(LIST)", _ONE, "int", _MEASURES, pool_read="", lowered_to="size"),
    Function("sum(NUMBERS)", (_NUMBERS,), "int", pool_read="sum"),
    Function("abs(NUMBER)", ("int",), "int", _T.NEVER_NEGATIVE),
    Function("any(CONDITIONS)", ("list of bool",), "bool", pool_read=""),
    Function("all(CONDITIONS)", ("list of bool",), "bool", pool_read=""),
    Function("min(LIST) or min(A, B)", _SOME, "?", pool_read="min"),
    Function("max(LIST) or max(A, B)", _SOME, "?", pool_read="max"),
    Function("sorted(NUMBERS)", (_NUMBERS,), _NUMBERS, pool_read="faces"),
    Function("count(LIST, ITEM)", ("?", "?"), "int", _SEARCHES, pool_read="cut"),
    Function("index(LIST, ITEM)", ("?", "?"), "int", _SEARCHES),
    Function("first(THINGS)", _ONE, "?", _T.PASSES_ON | _T.MAY_BE_NONE | _T.CANNOT_FAIL),
    Function("join(LIST, TEXT)", ("list of any", "text"), "text", _T.PRINTS | _T.RUNS_FORMULAS),
    Function("every(KIND, ENUM or TABLE)", _ONE, "?", _T.PASSES_ON | _T.RUNS_FORMULAS),
    Function("visits(THING)", ("thing",), "int", _MEASURES | _T.READS_GAME),
    Function("picked(OPTION)", _ONE, "int", _MEASURES, lowered_to=""),
    Function("title(VARIABLE)", _ONE, "text", _T.LOOKS_AT | _T.READS_GAME | _T.RUNS_FORMULAS),
    Function('vary("a", "b")', _SOME, "?", _TURNS),
    Function('stages("first", "again", "ever after")', _SOME, "?", _TURNS),
    Function("capital(VALUE)", ("any",), "text", _T.PRINTS),
    Function("an(VALUE)", ("any",), "text", _T.PRINTS | _T.GRAMMAR),
    Function('plural(NUMBER, "coin", "coins")', _SOME, "text", _T.GRAMMAR | _T.CANNOT_FAIL),
    Function('ask("QUESTION", "DEFAULT")', ("text", "text"), "text", _MOVES, lowered_to=""),
    Function("alike(TEXT, TEXT)", ("text", "text"), "bool", _T.READS_TYPED),
    Function("mentions(TEXT, WORDS)", ("text", "text"), "bool", _T.READS_TYPED),
    Function("number(TEXT, OTHERWISE)", ("text", "int"), "int", _T.READS_TYPED),
    Function("goto THING", _ONE, "", _MOVES, lowered_to=""),
    Function('picture "FILE.png", "WHAT IT SHOWS"', ("?", "text"), "", _T.ACTS, lowered_to=""),
    Function('sound "FILE.ogg", "WHAT IS HEARD"', ("?", "text"), "", _T.ACTS, lowered_to=""),
    Function('answer "TEXT"', _SOME, "", _T.ACTS | _T.IN_TESTS, lowered_to="test_answer"),
    Function("pool(COUNT, SIDES)", ("int", "int"), _NUMBERS, _T.ROLLS),
    Function("roll(TABLE)", _ONE, "?", _DRAWS | _T.RUNS_FORMULAS),
    Function("pick(LIST)", _ONE, "?", _DRAWS, pool_read="faces"),
    Function("shuffle(LIST)", _ONE, "?", _DRAWS, pool_read="faces"),
    Function(
        'openly(DICE) or openly(DICE, "WHAT THEY ARE FOR")', _SOME, "?", _T.PASSES_ON, lowered_to=""
    ),
    # It takes what the amended routine took, so `calls` checks it.
    Function("original", (), "any", lowered_to=""),
    Function("leave THING", ("thing",), "", _MOVES | _T.LOOKS_AT, lowered_to=""),
    Function("reset THING", ("thing",), "", _T.ACTS | _T.LOOKS_AT),
    Function("said(TEXT)", ("text",), "bool", _T.IN_TESTS),
    Function("offered(TEXT)", ("text",), "bool", _T.IN_TESTS),
    Function("offers()", (), "list of text", _T.IN_TESTS),
    Function("ended(ENDING)", ("ending",), "bool", _T.IN_TESTS),
    Function("returned(VALUE)", ("any",), "bool", _T.IN_TESTS),
)
FUNCTIONS = {row.name: row for row in _ROWS}


@cache
def having(*traits: Trait) -> frozenset[str]:
    """The names of the built-ins that have any of these traits."""
    return frozenset(name for name, row in FUNCTIONS.items() if any(row.traits & t for t in traits))


PROCEDURES = frozenset(name for name, row in FUNCTIONS.items() if not row.gives)
# Those that cannot be worked out again without changing the game, or asking about a test.
IMPURE = having(_T.ROLLS, _T.ACTS, _T.IN_TESTS)
# Those that may give another value each time, though nothing else has happened.
VARYING = having(_T.ROLLS, _T.TAKES_TURNS, _T.PAUSES) - PROCEDURES
# The operations whose result depends only on their arguments.
SELF_CONTAINED = frozenset(
    FUNCTIONS[name].operation
    for name in FUNCTIONS.keys() - IMPURE - having(_T.TAKES_TURNS, _T.READS_GAME, _T.RUNS_FORMULAS)
) - {""}
