"""What a game keeps of its moves as it plays, and how that becomes a record when it is saved."""

from __future__ import annotations

from typing import NamedTuple

from wutherwyld.runtime.events import Option
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.saves.record import Record
from wutherwyld.runtime.saves.witness import Rolls, Spelling, Witness
from wutherwyld.runtime.saves.writing import snapshot
from wutherwyld.runtime.symbols import Thing


class Recorded(NamedTuple):
    record: Record
    machine: Machine  # at its end, and never changed


# The moves since a record ends, the latest outermost, as bare tuples for speed. They may instead
# go back to a machine that no moves explain, or to None for a game that starts from its seed.
Trail = Recorded | Machine | tuple["Trail", Option | Thing, Rolls] | None


def recorded(trail: Trail, now: Machine) -> Recorded:
    """The whole record. Only the moves since it was last worked out are made again."""
    moves = []
    while isinstance(trail, tuple) and not isinstance(trail, Recorded):
        trail, what, rolls = trail
        moves.append((what, rolls))
    if isinstance(trail, Recorded):
        record: Record | None = trail.record
        machine = trail.machine
    else:
        machine = trail or Machine(now.story, now.seed)
        record = _from_snapshot(machine) if machine.question or machine.over else None
    for what, rolls in reversed(moves):
        witness = Witness.of(machine, what, rolls)
        is_explained = record or _is_fresh(machine)
        machine = witness.machine()
        record = extended(record, witness) if is_explained else _from_snapshot(machine)
    assert record is not None
    return Recorded(record, machine)


def extended(record: Record | None, witness: Witness) -> Record:
    spelling, named = Spelling({}), record.named if record else frozenset()
    move = witness.move(spelling)
    return Record(record, move, named if spelling.named <= named else named | spelling.named)


def _is_fresh(machine: Machine) -> bool:
    """Whether an author has set nothing in a game that has not begun."""
    now = machine.values, machine.marks, machine.dice
    return now == (machine.story.start, {}, machine.seed)


def _from_snapshot(machine: Machine) -> Record:
    return Record(None, {"snapshot": snapshot(machine)}, frozenset())
