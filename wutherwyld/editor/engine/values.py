"""The values in a game that an author would want to see and to set."""

from collections import Counter
from contextlib import suppress

from wutherwyld import debugging
from wutherwyld.compiled.story import Type
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.editor.engine.manuscript import Json
from wutherwyld.runtime import wording
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.game import Game
from wutherwyld.runtime.inside import machine_of
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Cell, Symbol, Value
from wutherwyld.text.emphasis import unmarked

_FEW = 6  # things with a field; a hero's attributes are few, and the health of every foe is not
_MOST_ITEMS = 60


def values_of(game: Game, before: Game | None) -> list[Json]:
    """Those with titles, the story's own variables, and all that the last move changed."""
    machine, rows = machine_of(game), []
    story, old = machine.story, machine_of(before or game).values
    holders = Counter(cell.variable.key for cell in story.cells if cell.thing)
    for cell in story.cells:
        variable, value, was = cell.variable, machine.values[cell.slot], old[cell.slot]
        named = [variable, *cell.owner]
        if any(each.name[0] == "_" and each.package != story.name for each in named):
            continue
        is_own = variable.package == story.name and not cell.thing
        is_titled = variable.title and (not cell.thing or holders[variable.key] <= _FEW)
        if is_own or is_titled or value != was:
            row: Json = {"name": str(cell), "title": _title(machine, cell), "value": _shown(value)}
            row |= {"was": None if value == was else _shown(was)}
            rows.append(row | _control(machine, variable.type, value))
    return rows


def watched(game: Game, watches: list[str]) -> list[Json]:
    rows = []
    for watch in watches:
        try:
            rows.append({"watch": watch, "value": debugging.printed(game, watch), "isSound": True})
        except StoryError as error:
            rows.append({"watch": watch, "value": error.diagnostics[0].message, "isSound": False})
    return rows


def _shown(value: Value) -> str:
    if isinstance(value, tuple):
        more = ", ..." * (len(value) > _MOST_ITEMS)
        items = (
            "[...]" if isinstance(item, tuple) else _shown(item) for item in value[:_MOST_ITEMS]
        )
        return f"[{', '.join(items)}{more}]"
    return wording.as_code(value)


def _title(machine: Machine, cell: Cell) -> str:
    with suppress(PlayError):
        if title := cell.variable.title:
            return unmarked(machine.peek(title.span, lambda: wording.name_of(machine, 0, cell)))
    return ""


def _control(machine: Machine, type_: Type, value: Value) -> Json:
    """How it is set: as a number, by picking, by adding to a list, or else by typing."""
    if isinstance(type_, str):
        picks = [("true", "true"), ("false", "false")] if type_ == "bool" else []
        return {"sort": "number" if type_ == "int" else "one" if picks else "code", "picks": picks}
    if type_[0] == "list" and (picks := _picks(machine, type_[1])):
        items = [_pick(machine, item) for item in value[:_MOST_ITEMS] if item]
        return {"sort": "list", "picks": picks, "items": items}
    picks = _picks(machine, type_)
    return {"sort": "one" if picks else "code", "picks": picks}


def _picks(machine: Machine, type_: Type) -> list[tuple[str, str]]:
    story, symbols = machine.story, list[Symbol]()
    match type_:
        case ("kind", int(kind)):
            symbols += story.every(story.kinds[kind])
        case ("enum", int(enum)):
            symbols += [story.members[n] for n in story.compiled["enums"][enum]["members"]]
    # The story's own first, since they are what is being tried.
    symbols.sort(key=lambda symbol: symbol.package != story.name)
    public = (s for s in symbols if s.name[0] != "_" or s.package == story.name)
    return [_pick(machine, symbol) for symbol in public if "#" not in symbol.name]


def _pick(machine: Machine, symbol: Symbol) -> tuple[str, str]:
    with suppress(PlayError):
        return symbol.name, unmarked(machine.words(symbol))
    return symbol.name, symbol.name
