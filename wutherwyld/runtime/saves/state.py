"""Reads a saved state: variables, fields, visits, `[once]` marks, `vary` counts and dice."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from wutherwyld.runtime.bodies import Body, Vary, WrittenOption
from wutherwyld.runtime.frames import Marks
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.outlines import Item
from wutherwyld.runtime.saves.mapper import Followed, Mapper, Unfit
from wutherwyld.runtime.saves.names import short
from wutherwyld.runtime.saves.tables import SavedTable
from wutherwyld.runtime.symbols import Cell, Thing, Value

_INSERTION = re.compile(r"\{[^{}]*\}")


class Snapshot(NamedTuple):
    values: tuple[Value, ...]
    marks: Marks
    dice: int
    # The notice for each mark that was not recognised. Only a state that play takes up gives them.
    lost_marks: Mapping[str, tuple[str, dict[str, str]]] = MappingProxyType({})

    def put_in(self, machine: Machine) -> Machine:
        machine.values, machine.marks, machine.dice = list(self.values), self.marks, self.dice
        return machine


def read_state(saved: SavedTable, over: Snapshot, mapper: Mapper) -> Snapshot:
    """A saved state laid over another: the declared one, or the one that it differs from."""
    values, filled = list(over.values), set()
    for name, _, cell, value in cells_in(saved, mapper):
        if cell is None or cell.slot in filled:  # the second is two names `renamed` to one
            mapper.tell("save_dropped", name=name)
            continue
        filled.add(cell.slot)
        try:
            values[cell.slot] = mapper.value(value, cell.variable.type)
        except Unfit:
            values[cell.slot] = mapper.story.start[cell.slot]
            mapper.tell("save_reset", name=name)
    marks, lost = dict(over.marks), dict(over.lost_marks)
    visits = saved.table("visits")
    for name in visits.entries:
        if thing := mapper.names.thing(name):
            marks[thing] = visits.count(name)
        else:
            mapper.dropped(name)
    for once in saved.tables("once"):
        if key := _once(once, mapper):
            was, marks[key] = marks.get(key, 0), int(once.get("picked", bool))
            # An option that has been given its name since the save has no count but its marks.
            if (count := _count_of(key, mapper)) and count.slot not in filled:
                values[count.slot] += marks[key] - was
        elif once.get("picked", bool):
            label = _INSERTION.sub("…", once.get("label", str, ""))
            lost[_mark_name(once)] = "save_once_reset", {"label": label}
        else:
            lost.pop(_mark_name(once), None)
    for vary in saved.tables("vary"):
        if counter := _counter(vary, mapper):
            marks[counter] = vary.count("turn")
        elif not vary.count("turn"):
            lost.pop(_mark_name(vary), None)
        elif _may_be_elsewhere(vary, mapper):
            lost[_mark_name(vary)] = "save_text_reset", {}
    kept = {key: count for key, count in marks.items() if count}
    return Snapshot(tuple(values), kept, saved.unsigned("dice", 16), lost)


def _mark_name(saved: SavedTable) -> str:
    return repr([saved.entries.get(key) for key in ("in", "at", "number", "self", "items")])


class SavedCell(NamedTuple):
    name: str  # as a player would know it
    owner: Thing | None
    cell: Cell | None  # None if the story no longer has it
    value: object


def cells_in(saved: SavedTable, mapper: Mapper) -> list[SavedCell]:
    names, variables = mapper.names, mapper.directory.variables
    found = [
        SavedCell(short(name), None, variables.get(names.current(name)), value)
        for name, value in saved.table("variables").entries.items()
    ]
    fields = saved.table("fields")
    for name in fields.entries:
        if thing := names.thing(name):
            for key, value in fields.table(name).entries.items():
                cell = thing.fields.get(names.key(thing, key))
                found.append(SavedCell(f"{thing}.{short(key)}", thing, cell, value))
        else:
            mapper.dropped(name)
    return found


def _counter(saved: SavedTable, mapper: Mapper) -> Vary | None:
    body = mapper.body(saved.get("in", str))
    if body and (place := mapper.follow(saved, body, mark=True)):
        counter = Vary(body, body.lines.index(place.line), saved.count("number", 1))
        if counter in body.varies:
            return counter
    return None


def _may_be_elsewhere(saved: SavedTable, mapper: Mapper) -> bool:
    """Text that is simply gone needs no notice. But it may be here in other words, or elsewhere."""
    body = mapper.body(saved.get("in", str))
    old, path = mapper.saved_place(saved, body)
    bodies = map(mapper.body, mapper.story.compiled["fingerprints"])
    is_reworded = any(words not in old.all_words for words in _varied_words(body))
    return is_reworded or any(old.along(path)[-1].words in _varied_words(each) for each in bodies)


def _varied_words(body: Body | None) -> list[str]:
    return [body.lines[counter.item].item.words for counter in body.varies] if body else []


def _once(saved: SavedTable, mapper: Mapper) -> tuple[Value, ...] | None:
    body = mapper.body(saved.get("in", str))
    option = body and _marked_option(saved, body, mapper)
    if not option or not any(tag["sort"] == "once" for tag in option.declared["tags"]):
        return None
    items, types = saved.get("items", list, []), option.declared["item_types"]
    if len(items) != len(types):
        return None
    own = [p["type"] for p in option.body.routine.declared["parameters"] if p["name"] == "self"]
    try:
        owner = mapper.value(saved.get("self", str, ""), own[0]) if own else None
        return option, owner, *map(mapper.value, items, types)
    except Unfit:
        return None


def _marked_option(saved: SavedTable, body: Body, mapper: Mapper) -> WrittenOption | None:
    """By its name, or else by its place."""
    name = saved.get("name", str, "")
    story = mapper.story
    bodies = [story.bodies[each] for each in story.anytime if body.routine in story.anytime]
    options = (option for each in (body, *bodies) for option in each.options)
    if named := next((option for option in options if name in option.names), None):
        return named
    if place := mapper.follow(saved, body, mark=True):
        option = next((option for option in body.options if option.line is place.line), None)
        if option and _is_same_option(saved.get("label", str, ""), place, option):
            return option
    return None


def _count_of(once: tuple[Value, ...], mapper: Mapper) -> Cell | None:
    option, owner, *_ = once
    cells: dict[str, Cell] = owner.fields if owner else mapper.directory.variables
    return cells.get(option.declared.get("picks", ""))


def _is_same_option(label: str, place: Followed, option: WrittenOption) -> bool:
    """A mistaken mark hides an option for good, so standing in the old one's place is not enough.

    Its label must be the same, or its block, or half of the words in its block.
    """
    old, new = place.item, place.line.item
    same_label = _INSERTION.sub("{}", label) == _INSERTION.sub("{}", option.label)
    if old.words == new.words or (same_label and place.same_ignoring_renames):
        return True
    before, now = (Item(each.sort, "", "", each.children).all_words for each in (old, new))
    same_block = bool(old.children) and old.block == new.block
    return same_block or 2 * (before & now).total() >= before.total() > 0
