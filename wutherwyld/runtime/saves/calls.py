"""Rebuilds the stack of calls in the story as it now reads, as far down as it survives."""

from typing import NamedTuple

from wutherwyld import limits
from wutherwyld.compiled.story import HELD, Parameter
from wutherwyld.runtime.dice import position_of
from wutherwyld.runtime.frames import STAGES, Call, Step, named
from wutherwyld.runtime.machine import Machine, play_on
from wutherwyld.runtime.saves.directory import sites_like
from wutherwyld.runtime.saves.locals import Locals
from wutherwyld.runtime.saves.state import State
from wutherwyld.runtime.saves.values import Record, Translator, Unfit
from wutherwyld.runtime.symbols import Routine, Thing, Value


class Saved(NamedTuple):
    """A saved call that the story can still make."""

    record: Record
    routine: Routine | None  # None for a `play`
    arguments: tuple[Value, ...]

    @property
    def part(self) -> str | None:
        """Its key, if it is a thing's body or part."""
        sort, name = self.routine.declared["saved_as"] if self.routine else (None, None)
        return name if sort == "part" else None


def surviving(records: list[Record], translator: Translator) -> list[Saved]:
    """The saved calls, from the outermost to the last before one that cannot be made."""
    calls: list[Saved] = []
    for record in records:
        try:
            calls.append(_call(record, translator))
        except Unfit:
            break
    return calls


def _call(record: Record, translator: Translator) -> Saved:
    if "play" in record.table:
        if thing := translator.thing(record.get("play", str)):
            return Saved(record, None, (thing,))
        raise Unfit
    given = dict(record.record("arguments").table)
    owner = translator.value(given.pop("self"), "any") if "self" in given else None
    if owner is not None and not isinstance(owner, Thing):
        raise Unfit
    sort = next(
        (sort for sort in ("procedure", "change", "original") if sort in record.table), "part"
    )
    routine = translator.directory.callee(sort, translator.current(record.get(sort, str)), owner)
    # One that can no longer wait has no place on the stack.
    if routine is None or not routine.may_wait or routine.has_self != bool(owner):
        raise Unfit
    parameters = routine.declared["parameters"][bool(owner) :]
    # A renamed parameter is known by its place; otherwise each goes by its name.
    names = [parameter["name"] for parameter in parameters]
    if len(given) == len(names) and not any(name in given for name in names):
        given = dict(zip(names, given.values(), strict=True))
    arguments = [_argument(parameter, given, translator) for parameter in parameters]
    return Saved(record, routine, (owner, *arguments) if owner else tuple(arguments))


def _argument(parameter: Parameter, given: dict[str, object], translator: Translator) -> Value:
    if parameter["name"] in given:
        return translator.value(given[parameter["name"]], parameter["type"])
    if "default" not in parameter:
        raise Unfit
    story = translator.directory.story
    return Machine(story).look(story.routines[parameter["default"]])


class Rebuilder:
    def __init__(self, machine: Machine, translator: Translator) -> None:
        self.machine, self.story, self.translator = machine, machine.story, translator

    def enter(self, saved: Saved, back: Step, entry: State) -> Call:
        # A thing's stages are parts of its `play`, and no deeper than it.
        caller = named(back)
        depth = caller.call.depth + (caller.block is not play_on)
        began = entry.values, entry.marks, position_of(entry.dice)
        return Call(back, min(depth, limits.CALLS), saved.routine, saved.arguments, *began)

    def waiting(self, saved: Saved, call: Call, inner: Saved | None) -> Step | None:
        """Where a call waits for the next one in, or for the player. None if that is gone."""
        if saved.routine is None:
            if inner and inner.part in STAGES and inner.arguments == saved.arguments:
                stage = STAGES.index(inner.part) + 1
                if "goto" not in saved.record.table:
                    return play_on, call, (stage,)
                if goal := self.translator.thing(saved.record.get("goto", str)):
                    return play_on, call, (stage, goal)
            return None
        body = self.story.bodies[saved.routine]
        if (found := self.translator.follow(saved.record, body.outline)) is None:
            return None
        old, line = found[0], body.line_at(found[1])
        callee = "menu" if inner is None else inner.routine or "play"
        sites = sites_like(body.sites, body.lines.index(line), callee)
        number = saved.record.count("number", 1)
        if number > len(sites):
            return None
        site = sites[number - 1]
        if old.code != line.item.code:
            # In a line that has changed, there is no telling how far it had got.
            if len(sites) > 1 or any(local["name"] == HELD for local in site.locals):
                return None
        try:
            live = Locals(self.machine, self.translator, saved.record, site).values(saved.arguments)
        except Unfit:
            return None
        return self.story.blocks[saved.routine][site.declared["block"]], call, live
