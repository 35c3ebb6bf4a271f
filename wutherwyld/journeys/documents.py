"""A position as the text of a save, and what such a text holds. See docs/saves.md.

A file that stands alone holds every step. A journey that saves itself holds only its latest, and
names the stored part that has those before them, so that a move writes a bounded amount.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from wutherwyld.journeys import old_histories
from wutherwyld.journeys.old_histories import OldHistory
from wutherwyld.journeys.passages import is_passage
from wutherwyld.journeys.steps import Position, Step, line_of
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.inside import machine_of, record_of
from wutherwyld.runtime.saves.reading import parsed
from wutherwyld.runtime.saves.record import MOVE_KEYS, is_count, is_text, list_of
from wutherwyld.runtime.saves.tables import Table
from wutherwyld.runtime.saves.writing import text_of, with_record

STEPS_IN_PART = 16
_ENTRY_KEYS = MOVE_KEYS | dict.fromkeys(("note", "set", "force", "at"), is_text)
_ENTRY_KEYS["shown"] = list_of(is_passage)

ReadPart = Callable[[str], str]  # raises SaveError


class Contents(NamedTuple):
    save: Table
    last: Step | None = None  # of its line, with no games yet
    undone: int = 0  # how many steps
    is_whole: bool = True  # or else some of its steps are damaged or missing
    description: str = ""  # as it was when saved, for a save that no longer opens as it was
    before_edits: tuple[str, ...] = ()  # the journeys that this one left because of an edit
    old_history: OldHistory | None = None

    @property
    def is_report(self) -> bool:
        """Whether its first undone move is one that met a fault."""
        return _table(self.save, "journey").get("report") is True

    @property
    def words(self) -> set[str]:
        """All that the player typed."""
        steps = self.last.since() if self.last else []
        old = self.old_history.words if self.old_history else []
        return {*old, *(step.words for step in steps)} - {""}


def whole(position: Position, about: Table, as_json: bool) -> str:
    """Raises SaveError."""
    return _text(position, position.last.since(), about, as_json)


def head(position: Position, about: Table) -> str:
    """Once each of `part_ends` has its `part`. Raises SaveError."""
    end = next(part_ends(position.last), None)
    return _text(position, position.last.since(end), about, True, end.part if end else "")


def _text(
    position: Position, steps: list[Step], about: Table, as_json: bool, earlier: str = ""
) -> str:
    undone = position.last.number - position.step.number
    moves = {"earlier": earlier, "undone": undone, "moves": [step.entry for step in steps]}
    document = with_record(machine_of(position.game), record_of(position.game), moves, as_json)
    end = document.pop("end")
    return text_of(document | {"journey": about, "end": end}, as_json)


def part_ends(last: Step) -> Iterator[Step]:
    """The last step of each full part before a step, the latest first."""
    step = last.before
    while step:
        if step.number % STEPS_IN_PART == 0:
            yield step
        step = step.before


def part_text(end: Step) -> str:
    """Once the part before it has a name."""
    earlier = next(part_ends(end), None)
    moves = [step.entry for step in end.since(earlier)]
    part = {"earlier": earlier.part if earlier else "", "moves": moves}
    return json.dumps(part, ensure_ascii=False, separators=(",", ":"))


def contents_of(text: str, old_moves: str, read_part: ReadPart) -> Contents:
    """`old_moves` is the file that format 1 kept beside a save. Raises SaveError."""
    save = parsed(text)
    if "record" not in save:
        old = old_histories.history_in(text, old_moves)
        description, before_edits = (old.description, old.before_edits) if old else ("", ())
        return Contents(save, None, 0, True, description, before_edits, old)
    record, about = _table(save, "record"), _table(save, "journey")
    parts, is_whole = _parts(record, read_part)
    last = None
    for name, entries in reversed(parts):
        if last := line_of(entries, last):
            # Only a line with no gap has its parts where `part_ends` looks for them.
            last.part = name * (is_whole and len(entries) == STEPS_IN_PART)
    undone = record.get("undone", 0)
    if not (is_count(undone) and undone <= (last.number if last else 0)):
        undone, is_whole = 0, False
    description = "  ".join(str(about[key]) for key in ("place", "status") if about.get(key))
    names = about.get("before_edits", [])
    before_edits = tuple(names) if list_of(is_text)(names) else ()
    return Contents(save, last, undone, is_whole, description, before_edits)


def parts_of(text: str, read_part: ReadPart) -> set[str]:
    """The names of the parts that a save needs. Raises SaveError."""
    return {name for name, _ in _parts(_table(parsed(text), "record"), read_part)[0] if name}


def _parts(record: Table, read_part: ReadPart) -> tuple[list[tuple[str, list[Table]]], bool]:
    """The name and entries of a record and each part before it; and whether none is missing."""
    parts: dict[str, list[Table]] = {}
    name, part = "", record
    with suppress(SaveError, ValueError, RecursionError):
        while name not in parts and list_of(_is_entry)(part.get("moves", [])):
            parts[name] = part.get("moves", [])
            if not (name := str(part.get("earlier", ""))):
                return [*parts.items()], True
            part = _table({name: json.loads(read_part(name))}, name) or {"moves": None}
    return [*parts.items()], False


def _is_entry(entry: object) -> bool:
    return isinstance(entry, dict) and all(
        key in _ENTRY_KEYS and _ENTRY_KEYS[key](value) for key, value in entry.items()
    )


def _table(table: Table, key: str) -> Table:
    return value if isinstance(value := table.get(key), dict) else {}
