"""Finds what each expression may hold, and from that which routines may run.

A list is not told from its items. Of numbers, only how large they may be is followed.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any

from wutherwyld.check.builtins import SELF_CONTAINED
from wutherwyld.reducing.worklist import NOTHING, Worklist
from wutherwyld.runtime.bodies import WrittenOption
from wutherwyld.runtime.frames import STAGES
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.symbols import Cell, Lookup, Routine, Table, Thing, Value

Code = Any  # a statement or an expression of `compiled.instructions`
# Things, tables, cells, `None`, constant texts, a `Trace`, and for a typed answer its `ask`.
Held = frozenset[Any]


class Trace(Enum):
    BUILT = auto()  # a text that was put together
    GROWN = auto()  # a number that was worked out, and may rise by a little each time
    HUGE = auto()  # a number that may overflow
    NEGATIVE = auto()  # a number that may be below 0


class Unknown(Exception):
    """An instruction or an operation that these analyses were not written for."""


_SMALL = 2**24
# Operations by what they give. Any other that is self-contained may give any of its arguments.
_GIVE_NO_TRACE = frozenset({
    "size", "length", "count", "index", "any", "all", "alike", "mentions", "visits",
    "pool", "vary", "stages", "is_unpicked", "mark_picked", "affords", "show_dice", "show_media",
})  # fmt: skip
_GIVE_ARGUMENTS = frozenset({
    "abs", "divide", "remainder", "least", "greatest", "min", "max", "sorted", "item_at",
    "new_list", "span", "concatenate", "append", "remove", "replace", "reordered", "pick",
    "shuffle", "charge_items", "charge_deeply", "charge_text", "plural",
})  # fmt: skip
GIVE_TEXT = frozenset({"digits", "show", "join", "join_texts", "capital", "an", "price", "title"})
_GIVE_ROWS = frozenset({"row", "every", "roll"})
KNOWN_STATEMENTS = frozenset({
    "spend", "check_steps", "check_call", "reach", "break", "jump", "open_menu", "offer_fixed",
    "hide", "empty_menu", "ask",
})  # fmt: skip


def held_in(value: Value) -> Held:
    if type(value) is tuple:
        return NOTHING.union(*map(held_in, value))
    if isinstance(value, int):
        traces = {Trace.HUGE: abs(value) > _SMALL, Trace.NEGATIVE: value < 0}
        return frozenset(trace for trace, fits in traces.items() if fits) if value else NOTHING
    wanted = value is None or isinstance(value, Thing | Table | Cell | str)
    return frozenset({value}) if wanted else NOTHING


def things_in(held: Held) -> list[Thing]:
    return [each for each in held if type(each) is Thing]


def cells_in(held: Held) -> list[Cell]:
    return [each for each in held if type(each) is Cell]


def asks_in(held: Held) -> list[WrittenOption]:
    return [each for each in held if type(each) is WrittenOption]


def arguments_of(given: Code) -> list[Code]:
    """What a call passes, in the order of the parameters."""
    match given:
        case ("operation", _, "reordered", [("constant", order), ("tuple", written)]):
            return [written[place] for place in order]
        case ("tuple", written):
            return list(written)
    raise Unknown(given[0])


def formulas_run(operation: str, held: Held) -> list[tuple[Routine, Thing | None]]:
    """The titles, rows and the like that an operation may run, each with its `self`."""
    found: list[tuple[Any, Thing | None]] = []
    if operation in ("show", "join"):
        found = [(thing.title, thing) for thing in things_in(held)]
        found += [(table.title, None) for table in held if type(table) is Table]
    elif operation in ("price", "title"):
        found = [(cell.variable.title, cell.thing) for cell in cells_in(held)]
        if operation == "price":
            found += [(cell.variable.price_note, cell.thing) for cell in cells_in(held)]
    elif operation == "affords":
        found = [(cell.variable.spendable, cell.thing) for cell in cells_in(held)]
    elif operation in _GIVE_ROWS:
        found = [(row, None) for table in held if type(table) is Table for row in table.contents]
    return [(formula, owner) for formula, owner in found if type(formula) is Routine]


class Flow:
    """Raises Unknown."""

    def __init__(
        self,
        story: LinkedStory,
        played: Thing,
        formulas: Iterable[Routine],
        starts: Sequence[Sequence[Value]],
    ) -> None:
        """Play begins at `played`, with any of the values in `starts`. `formulas` run as well."""
        self.story = story
        self.written: set[Cell] = set()
        self.played: set[Thing] = set()
        self.callees: dict[Routine | None, set[Routine]] = defaultdict(set)
        # By routine, and then by the `id` of an expression.
        self.held: dict[Routine, dict[int, Held]] = {}
        self._at_start = Lookup[Cell, Held](
            lambda cell: NOTHING.union(*(held_in(start[cell.slot]) for start in starts))
        )
        self._work, self._block = Worklist(), 0
        self._routine: Any = None
        self._play(played)
        for formula in formulas:
            self._work.meet(formula)
        self._work.run(self._analyse)

    @property
    def routines(self) -> Iterable[Routine]:
        return self._work.routines

    def in_cell(self, cell: Cell) -> Held:
        return self._at_start[cell] | self._work.read(cell)

    def announcers(self, cell: Cell) -> list[tuple[Routine, Thing | None]]:
        """The titles that announcing a change may run."""
        if not cell.variable.title:
            return []
        return formulas_run("title", frozenset({cell})) + formulas_run("show", self.in_cell(cell))

    def parameters(self, routine: Routine) -> list[int]:
        return self.story.bodies[routine].compiled["blocks"][0]["locals"]

    def _analyse(self, routine: Routine) -> None:
        self._routine, self._body = routine, self.story.bodies[routine]
        self._held = self.held[routine] = {}
        for number, block in enumerate(self._body.compiled["blocks"]):
            self._block = number
            self._statements(block["statements"])

    # Statements

    def _statements(self, statements: Sequence[Code]) -> None:
        for statement in statements:
            if statement[0] not in KNOWN_STATEMENTS:
                self._statement(statement)

    def _statement(self, statement: Code) -> None:
        match statement:
            case ("set", local, value):
                self._work.add((self._routine, local), self._value(value))
            case ("do", value) | ("show", _, _, value):
                self._value(value)
            case ("put", cell, value):
                self._put(cells_in(self._value(cell)), self._value(value))
            case ("branch", cases):
                for test, body in cases:
                    self._all([test])
                    self._statements(body)
            case ("loop", body):
                self._statements(body)
            case ("each", local, items, body):
                self._work.add((self._routine, local), self._value(items))
                self._statements(body)
            case ("return", result) | ("finish", result, _):
                self._work.add(self._routine, self._all([result]))
            case ("wait", _, transfer, block, arguments):
                result = self._transfer(transfer, arguments)
                self._work.add((self._routine, "result", block), result)
            case ("offer_anytime", _, _):
                for routine in self.story.anytime:
                    self._call(routine, [])
            case ("lock", _, label, reason):
                self._all([label, reason])
            case ("offer", _, option, label, items, price):
                self._all([label, price])
                sites = self._body.compiled["sites"]
                if any(site["block"] == self._block and "wants_text" in site for site in sites):
                    self._work.add((self._routine, items[0]), {self._body.options[option]})
            case _:
                raise Unknown(statement[0])

    def _transfer(self, transfer: str, arguments: Sequence[Code]) -> Held:
        match transfer, arguments:
            case "call", [("constant", {"routine": number}), given]:
                return self._call(self.story.routines[number], self._arguments(given))
            case "call_part", [("parts", key), given]:
                return self._dispatch(key, given)
            case "assign", [cell, value]:
                self._assign(self._value(cell), self._value(value), handled=True)
            case "play" | "goto" | "end", [things]:
                for thing in things_in(self._value(things)):
                    self._play(thing)
            case "leave", [things]:
                self._value(things)
            case _:
                raise Unknown(transfer)
        return NOTHING

    def _play(self, thing: Thing) -> None:
        if thing not in self.played:
            self.played.add(thing)
            for routine in filter(None, [thing.title, *map(thing.routine, STAGES)]):
                self._call(routine, [frozenset({thing})])

    def _put(self, cells: Iterable[Cell], value: Held) -> None:
        for cell in cells:
            self.written.add(cell)
            self._work.add(cell, value)

    def _assign(self, cells: Held, value: Held, handled: bool) -> None:
        for cell in cells_in(cells):
            if handled and (handler := cell.variable.on_change):
                self._call(handler, [*map(held_in, cell.owner), value])
            else:
                self._put([cell], value)
                self._run(self.announcers(cell))

    # Calls

    def _call(self, routine: Routine, arguments: Sequence[Held]) -> Held:
        self._work.meet(routine)
        self.callees[self._routine].add(routine)
        # A title that is given a thing need not take it.
        for parameter, held in zip(self.parameters(routine), arguments, strict=False):
            self._work.add((routine, parameter), held)
        return self._work.read(routine)

    def _run(self, formulas: Iterable[tuple[Routine, Thing | None]]) -> Held:
        return NOTHING.union(*[self._call(formula, [held_in(it)]) for formula, it in formulas])

    def _arguments(self, given: Code) -> list[Held]:
        return [self._value(argument) for argument in arguments_of(given)]

    def _dispatch(self, key: str, given: Code) -> Held:
        owners, *rest = self._arguments(given)
        results, by_routine = [], defaultdict(list)
        for thing in things_in(owners):
            if key in thing.fields:
                results.append(self.in_cell(thing.fields[key]))
            elif routine := thing.routine(key):
                by_routine[routine].append(thing)
        results += [self._call(each, [frozenset(its), *rest]) for each, its in by_routine.items()]
        return NOTHING.union(*results)

    # Expressions

    def _all(self, expressions: Iterable[Code]) -> Held:
        return NOTHING.union(*[self._value(each) for each in expressions if each])

    def _value(self, expression: Code) -> Held:
        held = self._held[id(expression)] = self._worked_out(expression)
        return held

    def _worked_out(self, expression: Code) -> Held:
        match expression:
            case ("constant", constant):
                texts = self._body.compiled["texts"]
                return held_in(self.story.value_of(constant, texts, self._body))
            case ("local", local):
                return self._work.read((self._routine, local))
            case ("operation", _, name, arguments):
                return self._operation(name, [self._value(each) for each in arguments])
            case ("value", cell):
                return NOTHING.union(*map(self.in_cell, cells_in(self._value(cell))))
            case ("field", _, key, owner):
                things = things_in(self._value(owner))
                return frozenset(thing.fields[key] for thing in things if key in thing.fields)
            case ("call", _, number, given):
                return self._call(self.story.routines[number], self._arguments(given))
            case ("dispatch", _, key, given):
                return self._dispatch(key, given)
            case ("result",):
                return self._work.read((self._routine, "result", self._block))
            case ("tuple", items):
                return self._all(items)
            case ("if", chooser, *choices) | ("select", chooser, choices):
                self._value(chooser)
                return self._all(choices)
            case ("item", items, index):
                self._value(index)
                return self._value(items)
            case ("arithmetic", _, sign, left, right):
                return _calculated(sign, [self._value(left), self._value(right)])
            case ("prose" | "text", _, _, inserted) | ("numbers", _, inserted):
                return _built(self._all(inserted))
            case ("collect", clauses, item):
                for clause in clauses:
                    held = self._value(clause[-1])
                    if clause[0] == "for":
                        self._work.add((self._routine, clause[1]), held)
                return self._value(item)
            case ("and" | "or", parts) | ("not" | "between", *parts) | ("compare", _, _, *parts):
                self._all(parts)
                return NOTHING
            case ("dice" | "depth" | "has_options", *_):
                return NOTHING
        raise Unknown(expression[0])

    def _operation(self, name: str, arguments: list[Held]) -> Held:
        held = NOTHING.union(*arguments)
        results = self._run(formulas_run(name, held))
        match name:
            case "note_read" | "hide_dice":
                return arguments[1]
            case "first":
                return held | {None}
            case "total":
                return frozenset({Trace.NEGATIVE})  # it may be of Fudge dice
            case "sum":
                return _calculated("+", [held, held])
            case "fold":
                signs = "".join(each for each in arguments[0] if isinstance(each, str))
                return _calculated(signs, arguments[1:])
            case "store" | "assign_now":
                self._assign(arguments[1], arguments[2], handled=name == "assign_now")
            case "reset":
                for cell in (cell for thing in things_in(held) for cell in thing.fields.values()):
                    self._put([cell], held_in(self.story.start[cell.slot]))
            case _ if name in _GIVE_ARGUMENTS:
                return held
            case _ if name in GIVE_TEXT:
                return _built(held | results)
            case _ if name in _GIVE_ROWS:
                rows = [row for table in held if type(table) is Table for row in table.contents]
                return results.union(row for row in rows if type(row) is Thing)
            case _ if name in _GIVE_NO_TRACE:
                pass
            case _ if name in SELF_CONTAINED:
                return held | {None, *Trace}
            case _:
                raise Unknown(name)
        return NOTHING


def _built(held: Held) -> Held:
    return frozenset({Trace.BUILT, *asks_in(held)})


def _calculated(signs: str, operands: list[Held]) -> Held:
    """A number can overflow in any game that can be played only if it doubles, or worse."""
    traces = {Trace.GROWN} | NOTHING.union(*operands) & {Trace.HUGE, Trace.NEGATIVE}
    if sum(Trace.GROWN in operand for operand in operands) + signs.count("*") > 1:
        traces.add(Trace.HUGE)
    return frozenset(traces | {Trace.NEGATIVE} if "-" in signs else traces)
