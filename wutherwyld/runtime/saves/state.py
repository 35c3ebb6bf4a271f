"""Reads a saved state: variables, fields, visits, `[once]` marks, `vary` counts and dice."""

from contextlib import suppress
from typing import NamedTuple

from wutherwyld.check.scope import typed_by
from wutherwyld.check.symbols import Local, Routine, Thing, Variable
from wutherwyld.check.types import UNKNOWN
from wutherwyld.runtime.code import Cell, Code
from wutherwyld.runtime.frames import Marks, Value
from wutherwyld.runtime.saves.outlines import Item
from wutherwyld.runtime.saves.values import Record, Translator, Unfit, short
from wutherwyld.syntax import nodes


class State(NamedTuple):
    values: tuple[Value, ...]
    marks: Marks
    dice: int


def read_state(saved: Record, over: State, code: Code, translator: Translator) -> State:
    """A saved state laid over another: the declared one, or the one that it differs from."""
    values = list(over.values)
    for name, cell, value in _cells(saved, code, translator):
        if cell is None:
            translator.note(f"`{name}` is no longer in the story, and was dropped.")
            continue
        try:
            values[cell.slot] = translator.value(value, typed_by(cell.variable).result or UNKNOWN)
        except Unfit:
            values[cell.slot] = code.start[cell.slot]
            translator.note(f"`{name}` cannot hold what was saved, and was reset.")
    marks = dict(over.marks)
    visits = saved.record("visits")
    for name in visits.table:
        if thing := translator.symbol(name, Thing):
            marks[thing] = visits.count(name)
        else:
            translator.gone(name)
    for once in saved.records("once"):
        if key := _once(once, translator):
            marks[key] = int(once.get("picked", bool))
        else:
            label = once.get("label", str, "")
            translator.note(f'The once-only option "{label}" was not recognised, and was reset.')
    for vary in saved.records("vary"):
        # Losing one only repeats a line of prose, which is not worth a note.
        if place := _place(vary, translator):
            with suppress(IndexError):
                call = translator.directory.varies_in(place[1])[vary.count("number", 1) - 1]
                marks[call] = vary.count("turn")
    kept = {key: count for key, count in marks.items() if count}
    return State(tuple(values), kept, saved.unsigned("dice", 16))


def _cells(
    saved: Record, code: Code, translator: Translator
) -> list[tuple[str, Cell | None, object]]:
    found: list[tuple[str, Cell | None, object]] = []
    for name, value in saved.record("variables").table.items():
        variable = translator.symbol(name, Variable)
        found.append((short(name), code.globals[variable] if variable else None, value))
    fields = saved.record("fields")
    for name in fields.table:
        if thing := translator.symbol(name, Thing):
            for key, value in fields.record(name).table.items():
                cell = code.fields[thing].get(translator.current(key))
                found.append((f"{thing}.{short(key)}", cell, value))
        else:
            translator.gone(name)
    return found


def _place(saved: Record, translator: Translator) -> tuple[Routine, Item] | None:
    directory = translator.directory
    if routine := directory.routines.get(translator.current(saved.get("in", str))):
        if found := translator.follow(saved, directory.outlines[routine], mark=True):
            return routine, directory.outlines[routine].along(found[1])[-1]
    return None


def _once(saved: Record, translator: Translator) -> tuple[Value, ...] | None:
    place = _place(saved, translator)
    if place is None or not isinstance(option := place[1].node, nodes.Option):
        return None
    meaning, routine = translator.directory.program.meaning, place[0]
    eaches = [meaning[tag.name] for tag in option.tags if isinstance(tag, nodes.Each)]
    types = [local.type or UNKNOWN for local in eaches if isinstance(local, Local)]
    items = saved.get("items", list, [])
    if len(items) != len(types) or not any(isinstance(tag, nodes.Once) for tag in option.tags):
        return None
    try:
        owner = (
            translator.value(saved.get("self", str, ""), routine.owner) if routine.owner else None
        )
        return option, owner, *map(translator.value, items, types)
    except Unfit:
        return None
