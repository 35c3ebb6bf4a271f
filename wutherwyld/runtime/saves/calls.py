"""Rebuilds the stack of calls in the story as it now reads, as far down as it survives."""

from typing import NamedTuple

from wutherwyld import limits
from wutherwyld.check.symbols import Local, Member, Routine, Thing, Variable
from wutherwyld.check.types import UNKNOWN
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.compiler.blocks import HELD
from wutherwyld.runtime.dice import position_of
from wutherwyld.runtime.frames import STAGES, Call, Step, Value
from wutherwyld.runtime.machine import Machine, play_on
from wutherwyld.runtime.saves.locals import Locals
from wutherwyld.runtime.saves.state import State
from wutherwyld.runtime.saves.values import Record, Translator, Unfit


class Saved(NamedTuple):
    """A saved call that the story can still make."""

    record: Record
    routine: Routine | None  # None for a `play`
    arguments: tuple[Value, ...]


def surviving(records: list[Record], code: Code, translator: Translator) -> list[Saved]:
    """The saved calls, from the outermost to the last before one that cannot be made."""
    calls: list[Saved] = []
    for record in records:
        try:
            calls.append(_call(record, code, translator))
        except Unfit:
            break
    return calls


def _call(record: Record, code: Code, translator: Translator) -> Saved:
    if "play" in record.table:
        if thing := translator.symbol(record.get("play", str), Thing):
            return Saved(record, None, (thing,))
        raise Unfit
    given = record.record("arguments").table
    owner = None
    if "self" in given:
        owner = translator.value(given["self"], code.program.builtin_kind("thing"))
    sort = next((sort for sort in ("procedure", "change") if sort in record.table), "part")
    name = record.get(sort, str)
    found = owner.find(translator.current(name)) if owner else translator.symbol(name, Member)
    routine = found.on_change if isinstance(found, Variable) and sort == "change" else found
    if not isinstance(routine, Routine) or routine.role.replace("body", "part") != sort:
        raise Unfit
    parameters = routine.final.parameters
    # A renamed parameter is known by its place; otherwise each goes by its name.
    values = [value for name, value in given.items() if name != "self"]
    if len(values) == len(parameters) and not any(p.name in given for p in parameters):
        given = {parameter.name: value for parameter, value in zip(parameters, values, strict=True)}
    arguments = [_argument(parameter, given, code, translator) for parameter in parameters]
    return Saved(record, routine, (owner, *arguments) if owner else tuple(arguments))


def _argument(parameter: Local, given: dict[str, object], code: Code, tr: Translator) -> Value:
    if parameter.name in given:
        return tr.value(given[parameter.name], parameter.type or UNKNOWN)
    if parameter.default is None:
        raise Unfit
    return Machine(code).look(parameter.default)


class Rebuilder:
    def __init__(self, machine: Machine, translator: Translator) -> None:
        self.machine, self.code, self.translator = machine, machine.code, translator
        self.directory = translator.directory

    def enter(self, saved: Saved, back: Step, entry: State) -> Call:
        # A thing's stages are parts of its `play`, and no deeper than it.
        depth = back[1][1] + (back[0] is not play_on)
        began = entry.values, entry.marks, position_of(entry.dice)
        return Call(back, min(depth, limits.CALLS), saved.routine, saved.arguments, *began)

    def waiting(self, saved: Saved, call: Call, inner: Saved | None) -> Step | None:
        """Where a call waits for the next one in, or for the player. None if that is gone."""
        if saved.routine is None:
            if inner and inner.routine and inner.routine.key in STAGES:
                if inner.arguments == saved.arguments:
                    return play_on, call, (STAGES.index(inner.routine.key) + 1,)
            return None
        routine = saved.routine.final
        outline = self.directory.outlines[routine]
        if (found := self.translator.follow(saved.record, outline)) is None:
            return None
        old, enclosing = found[0], outline.along(found[1])
        assert enclosing[-1].node is not None
        self.code.functions[saved.routine]  # building it is what makes its sites
        callee = "menu" if inner is None else inner.routine or "play"
        sites = self.directory.sites(self.code, enclosing[-1].node, callee)
        number = saved.record.count("number", 1)
        if number > len(sites):
            return None
        site = sites[number - 1]
        if old.code != enclosing[-1].code:
            # In a line that has changed, there is no telling how far it had got.
            if len(sites) > 1 or any(local.name == HELD for local in site.live):
                return None
        try:
            locals_ = Locals(self.machine, self.translator, saved.record, site, enclosing)
            return site.block, call, locals_.values(saved.arguments)
        except Unfit:
            return None
