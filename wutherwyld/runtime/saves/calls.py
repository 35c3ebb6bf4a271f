"""Reads which calls a save was in the middle of, as far as the story can still make them."""

from contextlib import suppress
from typing import NamedTuple

from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.saves.detours import has_finished_a_scene, is_scene
from wutherwyld.runtime.saves.mapper import Mapper, Unfit
from wutherwyld.runtime.saves.state import Snapshot
from wutherwyld.runtime.saves.tables import SavedTable
from wutherwyld.runtime.symbols import Routine, Thing, Value


class Saved(NamedTuple):
    """A saved call that the story can still make."""

    table: SavedTable
    place: int  # among the saved calls
    routine: Routine | None  # None for a `play`
    arguments: tuple[Value, ...]
    parameters: dict[str, str]  # the new name of each that was renamed

    @property
    def locals(self) -> dict[str, object]:
        saved = self.table.table("locals").entries.items()
        return {self.parameters.get(name, name): value for name, value in saved}

    @property
    def part(self) -> str | None:
        """Its key, if it is a thing's body or part."""
        sort, name = self.routine.declared["saved_as"] if self.routine else (None, None)
        return name if sort == "part" else None


def surviving(
    saved_calls: list[SavedTable], entries: list[Snapshot], mapper: Mapper
) -> list[Saved]:
    """From the outermost, less any that is gone."""
    calls: list[Saved] = []
    for place, table in enumerate(saved_calls):
        with suppress(Unfit):
            calls.append(_call(table, place, entries[place], mapper))
    return calls


def earliest_restart(saved_calls: list[SavedTable], calls: list[Saved], mapper: Mapper) -> int:
    """The place of the outermost call that can start again and take back no scene but its own."""
    plays = (call for call in calls if not call.routine)
    in_play = [call.place for call in plays if is_scene(call.arguments[0], mapper)]
    finished = [n + 1 for n, call in enumerate(saved_calls) if has_finished_a_scene(call, mapper)]
    return max([0, *in_play, *finished])


def _call(table: SavedTable, place: int, entry: Snapshot, mapper: Mapper) -> Saved:
    if "play" in table.entries:
        if thing := mapper.names.thing(table.get("play", str)):
            return Saved(table, place, None, (thing,), {})
        raise Unfit
    given = dict(table.table("arguments").entries)
    owner = mapper.value(given.pop("self"), "any") if "self" in given else None
    if owner is not None and not isinstance(owner, Thing):
        raise Unfit
    routine = _callee(table, owner, mapper)
    # One that can no longer wait has no place on the stack.
    if routine is None or not routine.may_wait or routine.has_self != bool(owner):
        raise Unfit
    parameters = routine.declared["parameters"][bool(owner) :]
    # A renamed parameter is known by its place; otherwise each goes by its name.
    names = [parameter["name"] for parameter in parameters]
    pairs = zip(given, names, strict=True) if len(given) == len(names) else ()
    renamed = {old: new for old, new in pairs if old not in names and new not in given}
    given = {renamed.get(name, name): value for name, value in given.items()}
    story, arguments = mapper.story, [owner] if owner else []
    for parameter in parameters:
        if parameter["name"] in given:
            arguments.append(mapper.value(given[parameter["name"]], parameter["type"]))
        elif "default" in parameter:
            default = story.routines[parameter["default"]]
            arguments.append(entry.put_in(Machine(story)).look(default))
        else:
            raise Unfit
    return Saved(table, place, routine, tuple(arguments), renamed)


def _callee(table: SavedTable, owner: Thing | None, mapper: Mapper) -> Routine | None:
    names, directory = mapper.names, mapper.directory
    sorts = "procedure", "change", "original", "anytime"
    sort = next((each for each in sorts if each in table.entries), "part")
    name = table.get(sort, str)
    name = names.key(owner, name) if owner and sort != "original" else names.current(name)
    if routine := directory.callee(sort, name, owner):
        return routine
    # A part, or a variable with an `on change`, may have been renamed with no `renamed` line.
    if (routine := names.routine(table.get("in", str))) and routine.may_wait:
        return directory.callee(*routine.declared["saved_as"], owner)
    return None
