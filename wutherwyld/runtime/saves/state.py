"""Reads a saved state: variables, fields, visits, `[once]` marks, `vary` counts and dice."""

from typing import NamedTuple

from wutherwyld.runtime.bodies import Line
from wutherwyld.runtime.frames import Marks
from wutherwyld.runtime.saves.values import Record, Translator, Unfit, short
from wutherwyld.runtime.symbols import Cell, Value


class State(NamedTuple):
    values: tuple[Value, ...]
    marks: Marks
    dice: int


def read_state(saved: Record, over: State, translator: Translator) -> State:
    """A saved state laid over another: the declared one, or the one that it differs from."""
    values = list(over.values)
    for name, cell, value in _cells(saved, translator):
        if cell is None:
            translator.note(f"`{name}` is no longer in the story, and was dropped.")
            continue
        try:
            values[cell.slot] = translator.value(value, cell.variable.type)
        except Unfit:
            values[cell.slot] = translator.directory.story.start[cell.slot]
            translator.note(f"`{name}` cannot hold what was saved, and was reset.")
    marks = dict(over.marks)
    visits = saved.record("visits")
    for name in visits.table:
        if thing := translator.thing(name):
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
        if line := _line(vary, translator):
            place = line.body.lines.index(line), vary.count("number", 1)
            for counter in line.body.varies:
                if (counter.item, counter.number) == place:
                    marks[counter] = vary.count("turn")
    kept = {key: count for key, count in marks.items() if count}
    return State(tuple(values), kept, saved.unsigned("dice", 16))


def _cells(saved: Record, translator: Translator) -> list[tuple[str, Cell | None, object]]:
    found: list[tuple[str, Cell | None, object]] = []
    for name, value in saved.record("variables").table.items():
        cell = translator.directory.variables.get(translator.current(name))
        found.append((short(name), cell, value))
    fields = saved.record("fields")
    for name in fields.table:
        if thing := translator.thing(name):
            for key, value in fields.record(name).table.items():
                cell = thing.fields.get(translator.current(key))
                found.append((f"{thing}.{short(key)}", cell, value))
        else:
            translator.gone(name)
    return found


def _line(saved: Record, translator: Translator) -> Line | None:
    directory = translator.directory
    if routine := directory.routines.get(translator.current(saved.get("in", str))):
        body = directory.story.bodies[routine]
        if found := translator.follow(saved, body.outline, mark=True):
            return body.line_at(found[1])
    return None


def _once(saved: Record, translator: Translator) -> tuple[Value, ...] | None:
    line = _line(saved, translator)
    option = next((o for o in line.body.options if o.line is line), None) if line else None
    if option is None or not any(tag["sort"] == "once" for tag in option.declared["tags"]):
        return None
    items, types = saved.get("items", list, []), option.declared["item_types"]
    if len(items) != len(types):
        return None
    own = [p["type"] for p in option.body.routine.declared["parameters"] if p["name"] == "self"]
    try:
        owner = translator.value(saved.get("self", str, ""), own[0]) if own else None
        return option, owner, *map(translator.value, items, types)
    except Unfit:
        return None
