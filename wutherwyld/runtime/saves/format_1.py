"""Brings a save in format 1 up to format 2, by working out the fingerprints that it lacks."""

from typing import Any

from wutherwyld.runtime.saves.alignment import same_ignoring_renames
from wutherwyld.runtime.saves.directory import Directory
from wutherwyld.runtime.saves.mapper import Mapper
from wutherwyld.runtime.saves.names import changed_names
from wutherwyld.runtime.saves.tables import SavedTable


def migrated(document: SavedTable, directory: Directory) -> SavedTable:
    """The same save, with a fingerprint for each name that can be seen to have been changed."""
    fingerprints = directory.story.compiled["fingerprints"]
    found: dict[str, Any] = {}
    document = SavedTable(document.entries | {"fingerprints": found}, "")
    # A table is found through the routine that names it, so routines go first.
    for renamed in (_routines, _tables):
        names = renamed(document, Mapper(directory, document))
        found |= {old: fingerprints[new] for old, new in names.items()}
    return document


def _routines(document: SavedTable, mapper: Mapper) -> dict[str, str]:
    """Each routine that is gone, and the only other that has its outline. A scene is its body."""
    saved, found = document.table("outlines").entries, {}
    story, routines = mapper.story, mapper.directory.routines
    others = story.compiled["fingerprints"].keys() & routines
    others -= {*map(mapper.names.current, saved)}
    for name in saved:
        if mapper.names.routine(name) is None:
            old = mapper.outline(name, None)
            bodies = {other: story.bodies[routines[other]] for other in others}
            alike = [other for other, body in bodies.items() if body.outline.written == old.written]
            alike = alike or [
                other
                for other, body in bodies.items()
                if old.all_words & body.outline.all_words
                and same_ignoring_renames(old, body.outline, body.compiled.get("inserting", ()))
            ]
            if len(alike) == 1:
                found[name] = alike[0]
    return found


def _tables(document: SavedTable, mapper: Mapper) -> dict[str, str]:
    """Each name that has given way to a table's, in a line that was waiting."""
    tables, found = {table.name: table for table in mapper.story.tables}, {}
    for call in document.tables("calls"):
        body = mapper.body(call.get("in", str, ""))
        if body and (place := mapper.follow(call, body)):
            lines = (s.declared.get("line", "") for s in body.sites if s.line is place.line)
            changed = changed_names(call.get("line", str, ""), next(lines, "")) or {}
            for old, new in changed.items():
                if table := tables.get(new):
                    found[f"{table.package}.{old}"] = table.qualified
    return found
