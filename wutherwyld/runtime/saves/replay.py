"""Plays a save's record in a story that has been edited, and says whether that is its game."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from wutherwyld.runtime import wording
from wutherwyld.runtime.answers import answer_option, wants_text
from wutherwyld.runtime.events import Option, written_as
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.saves.directory import REFERENCE
from wutherwyld.runtime.saves.mapper import Mapper, Unfit
from wutherwyld.runtime.saves.record import Record
from wutherwyld.runtime.saves.state import cells_in
from wutherwyld.runtime.saves.tables import SavedTable, Table
from wutherwyld.runtime.saves.trail import Recorded, extended, recorded
from wutherwyld.runtime.saves.witness import Spelling, Witness, label_of
from wutherwyld.runtime.saves.writing import document_of
from wutherwyld.runtime.symbols import Cell, Thing, Value


class Replay(NamedTuple):
    recorded: Recorded
    same_passages: bool


def option_of(move: Table, machine: Machine, spelling: Spelling) -> int | None:
    """Which option on offer a move picked: by its name, or its key, or else by its place."""
    question, place = spelling.question(machine), int(move["choose"])
    old, now = str(move.get("menu", "")).split(), question.get("menu", "").split()
    if place >= len(old) or machine.menu is None or wants_text(machine) != ("answer" in move):
        return None
    key = old[place]
    named = [
        n
        for n, option in enumerate(machine.options)
        if move.get("name") in written_as(option).names
        if now[n].partition(".")[2] == key.partition(".")[2]
    ]
    if len(named) == 1:
        return named[0]
    if len(same := [n for n, each in enumerate(now) if each == key]) == old.count(key):
        return same[old[:place].count(key)]
    if question["in"] != move.get("in") or len(old) != len(now):
        return None
    olds, nows = set(old), set(now)
    has_moved = any(a != b and (a in nows or b in olds) for a, b in zip(old, now, strict=True))
    label = key.partition(".")[0]
    written = sum(label_of(option) == label for option in machine.menu.body.options)
    is_elsewhere = not now[place].startswith(label) and written > move.get("twins", 0)
    return None if has_moved or is_elsewhere else place


def replayed(
    document: SavedTable, moves: list[Table], mapper: Mapper, fit: Callable[[str], Machine]
) -> Replay | None:
    """The game that some moves give, if the same happens in it and it comes to the same question.

    `fit` opens a snapshot. Raises Error if a move cannot be made.
    """
    machine = Machine(mapper.story, document.unsigned("seed", 10))
    spelling, same_passages = Spelling(mapper.names.former), True
    record: Record | None = None
    for move in moves:
        if "snapshot" in move:
            machine = fit(move["snapshot"])
            record = recorded(machine, machine).record
            continue
        if "play" in move:
            machine.script = tuple(move.get("dice", ()))
        if (what := _what(move, machine, mapper, spelling)) is None:
            return None
        witness = Witness.of(machine, what, move.get("rolls", ()))
        again = witness.move(spelling)
        if again["happened"] != move.get("happened"):
            return None
        same_passages &= again["read"] == move.get("read")
        machine, record = witness.machine(), extended(record, witness)
    if record is None or not _is_same_question(document.table("record"), machine, spelling):
        return None
    return Replay(Recorded(record, machine), same_passages)


def _what(
    move: Table, machine: Machine, mapper: Mapper, spelling: Spelling
) -> Option | Thing | None:
    if "play" in move:
        return mapper.names.thing(move["play"])
    if (index := option_of(move, machine, spelling)) is None:
        return None
    return answer_option(machine, move["answer"]) if "answer" in move else machine.options[index]


def _is_same_question(record: SavedTable, machine: Machine, spelling: Spelling) -> bool:
    old = {key: record.table("question").get(key, str, "") for key in ("in", "menu")}
    if machine.over or not old["menu"]:
        return machine.over and not old["menu"]
    now = zip(spelling.question(machine)["menu"].split(), machine.options, strict=True)
    if set(old["menu"].split()) & {key for key, option in now if not option.anytime}:
        return True
    first = old | {"choose": 0} | ({"answer": ""} if wants_text(machine) else {})
    return option_of(first, machine, spelling) is not None


def differences(document: SavedTable, machine: Machine, mapper: Mapper) -> list[str]:
    """For each saved value that a game does not have, the change in words, or "" with no title.

    The mapper is told of what the story has no place for.
    """

    def value_for(saved: object, cell: Cell) -> list[Value]:
        with suppress(Unfit):
            return [mapper.value(saved, cell.variable.type)]
        return []

    held, found = cells_in(document.table("state"), mapper), []
    taken = {each.cell.slot for each in held if each.cell}
    for name, owner, cell, saved in held:
        if cell is None:  # it has been renamed, if a new variable has its value
            cells = (owner.fields if owner else mapper.directory.variables).values()
            new = (c for c in cells if c.slot not in taken and (c.variable.assigned or not owner))
            if cell := next((c for c in new if value_for(saved, c) == _now(machine, c)), None):
                taken.add(cell.slot)
            else:
                mapper.tell("save_dropped", name=name)
        elif (was := value_for(saved, cell)) != _now(machine, cell):
            found.append(_change(machine, cell, was[0]) if was and cell.variable.title else "")
    now = dict(_locals(SavedTable(document_of(machine), ""), str))
    then = _locals(document, mapper.names.current)
    return found + ["" for key, value in then if now.get(key, value) != value]


def _now(machine: Machine, cell: Cell) -> list[Value]:
    return [machine.values[cell.slot]]


def _change(machine: Machine, cell: Cell, old: Value) -> str:
    new, about = machine.values[cell.slot], cell.variable.initial.span
    return str(machine.peek(about, lambda: wording.change(machine, 1, cell, old, new)))


def _locals(document: SavedTable, current: Callable[[str], str]) -> Iterator[tuple[object, object]]:
    def renamed(value: object) -> object:
        if isinstance(value, list):
            return [*map(renamed, value)]
        if isinstance(value, str) and value.startswith(REFERENCE):
            return REFERENCE + current(value[1:])
        return value

    calls = Counter[str]()
    for call in document.tables("calls"):
        calls[routine := current(call.get("in", str, ""))] += 1
        for name, value in call.table("locals").entries.items():
            yield (routine, calls[routine], name), renamed(value)
