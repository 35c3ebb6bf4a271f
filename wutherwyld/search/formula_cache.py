"""Spares the tools from working a formula out again while nothing that it reads has changed.

They play thousands of games, in which most choices change one or two values. A cached result
costs the same steps as the formula did, so a game goes exactly as it does with no cache.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from operator import itemgetter

from wutherwyld.check.builtins import SELF_CONTAINED
from wutherwyld.runtime.bodies import Body, Probe
from wutherwyld.runtime.frames import Marks
from wutherwyld.runtime.linked_story import Function, LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Lookup, Routine, Value
from wutherwyld.search.instructions import instructions_in

# The operations that a cached formula may use, by what they read. `visits` is one too.
_READ_ONLY_ARGUMENTS = SELF_CONTAINED | {
    "charge_deeply", "charge_items", "charge_text", "concatenate", "digits", "divide", "fold",
    "greatest", "item_at", "join_texts", "least", "length", "new_list", "remainder", "reordered",
    "span",
}  # fmt: skip
_READ_TITLES = frozenset({"show", "join"})
_READ_TABLES = frozenset({"every", "row"})
_MOST_CALLS_KEPT = 1_000  # of one formula
# A formula's cache is given up once it has cost this many more steps than it saved.
_FIRST_CREDIT = 3_000
_LOOKUP_STEPS, _SLOTS_A_STEP = 6, 5  # about the time that it takes to look a call up


class _Any(Enum):
    TITLE = auto()
    ROW = auto()


# A routine, or all that one instruction might run: any title, any row, or the member with this key
# of any thing. Those take a search of the whole story, so each is found once and shared.
_Code = Routine | _Any | str


def with_formula_cache(story: LinkedStory) -> LinkedStory:
    """The story, built afresh in the same way, but with the cache. `rebuilt` keeps it.

    It is not for running tests, which may assign values that the story itself never does.
    """
    cached = story.rebuilt(traced=story.reached is not None, silent=story.silent)
    changing = {cell.slot for cell in story.cells if cell.variable.assigned}
    uses = Lookup[_Code, _Uses](lambda code: _uses_of(story, code))

    def build(linked: LinkedStory, code: Body | Probe) -> list[Function]:
        functions = story.build(linked, code)
        if isinstance(code, Body) and code.routine.role in ("def", "always"):
            every = _with_callees(code.routine, uses)
            # One with no loop is as quick to work out as to look up.
            if any(each.loops for each in every):
                slots = {slot for each in every for slot in each.slots} & changing
                reads_visits = any(each.visits for each in every)
                give_up = partial(linked.replace_function, code.routine, functions[0])
                return [_cached(functions[0], slots, reads_visits, give_up)]
        return functions

    cached.build = build
    return cached


def _cached(
    function: Function, slots: set[int], reads_visits: bool, give_up: Callable[[], None]
) -> Function:
    """`give_up` lets later calls go straight to the function."""
    read = itemgetter(*slots) if slots else len  # which is the same in every game
    # The last call with each list of arguments.
    calls: dict[tuple[Value, ...], tuple[object, Marks, int, int, Value]] = {}
    credit = _FIRST_CREDIT
    lookup_cost = _LOOKUP_STEPS + len(slots) // _SLOTS_A_STEP

    def cached(m: Machine, depth: int, *arguments: Value) -> Value:
        nonlocal credit
        if credit < 0:
            give_up()
        values, steps_left = read(m.values), m.steps
        if last := calls.get(arguments):
            old_values, old_marks, old_depth, steps, result = last
            if values == old_values and (
                not reads_visits or m.marks is old_marks or m.marks == old_marks
            ):
                if depth <= old_depth and steps <= steps_left:  # else it might meet a limit
                    m.steps = steps_left - steps
                    credit += steps - lookup_cost
                    return result
        result = function(m, depth, *arguments)
        if len(calls) > _MOST_CALLS_KEPT:
            calls.clear()
        calls[arguments] = values, m.marks, depth, steps_left - m.steps, result
        credit -= lookup_cost
        return result

    return cached


@dataclass
class _Uses:
    """What some code itself uses."""

    slots: set[int] = field(default_factory=set)
    callees: set[_Code] = field(default_factory=set)
    visits: bool = False
    loops: bool = False
    cacheable: bool = True


def _with_callees(routine: Routine, uses: dict[_Code, _Uses]) -> list[_Uses]:
    """What a routine and all that it may run use, or nothing if any of them cannot be cached."""
    pending: list[_Code] = [routine]
    every, seen = [], set(pending)
    while pending:
        every.append(found := uses[pending.pop()])
        if not found.cacheable:
            return []
        pending += found.callees - seen
        seen |= found.callees
    return every


def _uses_of(story: LinkedStory, code: _Code) -> _Uses:
    match code:
        case Routine():
            return _uses_of_routine(story, code)
        case _Any.TITLE:
            titles = [t.title for t in story.things] + [t.title for t in story.tables]
            return _Uses(callees={t for t in titles if t and "constant" not in t.declared})
        case _Any.ROW:
            rows = (row for table in story.tables for row in table.contents)
            return _Uses(callees={row for row in rows if isinstance(row, Routine)})
        case key:
            slots = {thing.fields[key].slot for thing in story.things if key in thing.fields}
            shapes = [*story.kinds, *story.things]
            return _Uses(slots, {found for shape in shapes if (found := shape.members.get(key))})


def _uses_of_routine(story: LinkedStory, routine: Routine) -> _Uses:
    uses = _Uses()
    for instruction in instructions_in(story.bodies[routine]):
        match instruction:
            case ("constant", {"cell": slot}):
                uses.slots.add(slot)
            case ("field" | "dispatch", _, key, _):
                uses.callees.add(key)
            case ("call", _, number, _):
                uses.callees.add(story.routines[number])
            case ("collect", *_):
                uses.loops = True
            case ("operation", _, "visits", _):
                uses.visits = True
            case ("operation", _, name, _) if name in _READ_TITLES:
                uses.callees.add(_Any.TITLE)
            case ("operation", _, name, _) if name in _READ_TABLES:
                uses.callees.add(_Any.ROW)
            case ("operation", _, name, _) if name in _READ_ONLY_ARGUMENTS:
                pass
            case ("operation" | "dice", *_):
                uses.cacheable = False
    return uses
