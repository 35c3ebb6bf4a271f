"""A game's record: each move as a table, from the seed or from a snapshot. See docs/saves.md."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from wutherwyld.runtime.saves.tables import Table


class Record(NamedTuple):
    """The last move. Games that began alike share the moves before it."""

    before: Record | None
    move: Table
    named: frozenset[str]  # all that its hashes name, so that a save has their fingerprints

    def moves(self) -> list[Table]:
        moves, record = [self.move], self
        while record.before:
            moves.append((record := record.before).move)
        return moves[::-1]


def linked(moves: Iterable[Table], named: frozenset[str]) -> Record | None:
    record = None
    for move in moves:
        record = Record(record, move, named)
    return record


def is_start(move: Table) -> bool:
    return "play" in move or "snapshot" in move


def is_choice(move: Table) -> bool:
    return "choose" in move


def is_text(value: object) -> bool:
    return type(value) is str


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**31


def list_of(holds: Callable[[Any], bool]) -> Callable[[object], bool]:
    return lambda value: type(value) is list and all(map(holds, value))


are_faces = list_of(lambda face: type(face) is int and abs(face) < 2**31)
MOVE_KEYS: dict[str, Callable[[object], bool]] = {
    "play": is_text,
    "dice": are_faces,
    "snapshot": is_text,
    "in": is_text,
    "menu": is_text,
    "choose": is_count,
    "name": is_text,
    "twins": is_count,
    "answer": is_text,
    "rolls": list_of(are_faces),
    "happened": is_text,
    "read": is_text,
}


def move_in(entry: Table) -> Table:
    """An entry of a record, without what a front end keeps beside it."""
    return {key: value for key, value in entry.items() if key in MOVE_KEYS}


def moves_in(record: Table) -> list[Table]:
    """The moves that lead to a save's state, from the last start. None, if they are damaged."""
    entries, undone = record.get("moves"), record.get("undone", 0)
    if not (list_of(lambda entry: type(entry) is dict)(entries) and is_count(undone)):
        return []
    moves: list[Table] = []
    for move in map(move_in, record["moves"][: max(len(record["moves"]) - undone, 0)]):
        if not all(MOVE_KEYS[key](value) for key, value in move.items()):
            return []
        if is_start(move):
            moves = [move]
        elif moves and is_choice(move):
            moves.append(move)
    return moves
