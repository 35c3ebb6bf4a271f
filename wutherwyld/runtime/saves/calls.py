"""Reads which calls a save was in the middle of, as far as the story can still make them."""

from typing import NamedTuple

from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.saves.records import Record
from wutherwyld.runtime.saves.state import State
from wutherwyld.runtime.saves.translator import Translator, Unfit
from wutherwyld.runtime.symbols import Routine, Thing, Value


class Saved(NamedTuple):
    """A saved call that the story can still make."""

    record: Record
    routine: Routine | None  # None for a `play`
    arguments: tuple[Value, ...]
    parameters: dict[str, str]  # the new name of each that was renamed

    @property
    def part(self) -> str | None:
        """Its key, if it is a thing's body or part."""
        sort, name = self.routine.declared["saved_as"] if self.routine else (None, None)
        return name if sort == "part" else None


def surviving(records: list[Record], entries: list[State], translator: Translator) -> list[Saved]:
    """The saved calls, from the outermost to the last before one that cannot be made."""
    calls: list[Saved] = []
    for record, entry in zip(records, entries, strict=False):
        try:
            calls.append(_call(record, entry, translator))
        except Unfit:
            break
    return calls


def _call(record: Record, entry: State, translator: Translator) -> Saved:
    if "play" in record.table:
        if thing := translator.names.thing(record.get("play", str)):
            return Saved(record, None, (thing,), {})
        raise Unfit
    given = dict(record.record("arguments").table)
    owner = translator.value(given.pop("self"), "any") if "self" in given else None
    if owner is not None and not isinstance(owner, Thing):
        raise Unfit
    routine = _callee(record, owner, translator)
    # One that can no longer wait has no place on the stack.
    if routine is None or not routine.may_wait or routine.has_self != bool(owner):
        raise Unfit
    parameters = routine.declared["parameters"][bool(owner) :]
    # A renamed parameter is known by its place; otherwise each goes by its name.
    names = [parameter["name"] for parameter in parameters]
    pairs = zip(given, names, strict=True) if len(given) == len(names) else ()
    renamed = {old: new for old, new in pairs if old not in names and new not in given}
    given = {renamed.get(name, name): value for name, value in given.items()}
    story, arguments = translator.story, [owner] if owner else []
    for parameter in parameters:
        if parameter["name"] in given:
            arguments.append(translator.value(given[parameter["name"]], parameter["type"]))
        elif "default" in parameter:
            default = story.routines[parameter["default"]]
            arguments.append(entry.put_in(Machine(story)).look(default))
        else:
            raise Unfit
    return Saved(record, routine, tuple(arguments), renamed)


def _callee(record: Record, owner: Thing | None, translator: Translator) -> Routine | None:
    names, directory = translator.names, translator.directory
    sort = next((s for s in ("procedure", "change", "original") if s in record.table), "part")
    name = record.get(sort, str)
    name = names.key(owner, name) if owner and sort != "original" else names.current(name)
    if routine := directory.callee(sort, name, owner):
        return routine
    # A part, or a variable with an `on change`, may have been renamed with no `renamed` line.
    if (routine := names.routine(record.get("in", str))) and routine.may_wait:
        return directory.callee(*routine.declared["saved_as"], owner)
    return None
