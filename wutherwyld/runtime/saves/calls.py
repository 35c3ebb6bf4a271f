"""Rebuilds the stack of calls in the story as it now reads, as far down as it survives."""

from typing import NamedTuple

from wutherwyld.check.symbols import Local, Member, Routine, Thing, Variable
from wutherwyld.check.types import UNKNOWN
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.compiler.blocks import HELD, LOOP_PLACE
from wutherwyld.runtime.dice import position_of
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.evidence import is_pure
from wutherwyld.runtime.frames import STAGES, Call, Site, Step, Value
from wutherwyld.runtime.machine import Machine, play_on
from wutherwyld.runtime.saves.directory import UNSET, local_names, root_of
from wutherwyld.runtime.saves.state import State
from wutherwyld.runtime.saves.values import Record, Translator, Unfit
from wutherwyld.syntax import limits, nodes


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
            return site.block, call, self._locals(saved, site, local_names(site.live, enclosing))
        except (Unfit, PlayError):
            return None

    def _locals(self, saved: Saved, site: Site, names: list[str]) -> tuple[Value, ...]:
        given = saved.record.record("locals").table
        passed = dict(zip(site.routine.locals_in, saved.arguments, strict=True))
        lost = set(given) - set(names)
        if any(name.startswith("(") for name in lost):
            raise Unfit
        live: dict[Local, Value] = {}
        for local, name in zip(site.live, names, strict=True):
            if local.name == LOOP_PLACE or local is site.routine.self_:
                live[local] = passed.get(local, 0)
            elif name in given:
                live[local] = self.translator.value(given[name], local.type or UNKNOWN)
            else:
                live[local] = self._new_local(local, site.routine, passed, live, bool(lost))
        return tuple(live.values())

    def _new_local(
        self,
        local: Local,
        routine: Routine,
        passed: dict[Local, Value],
        live: dict[Local, Value],
        maybe_renamed: bool,
    ) -> Value:
        program = self.code.program
        everything = [node for statement in routine.body for node in statement.walk()]
        # A local that was renamed may have been changed since it was first set.
        assigned = (n.target for n in everything if isinstance(n, nodes.Assign))
        if maybe_renamed and local in (program.referent(root_of(target)) for target in assigned):
            raise Unfit
        if local in passed:
            return passed[local]
        lets = (node for node in everything if isinstance(node, nodes.Let))
        let = next((let for let in lets if program.meaning[let.name] is local), None)
        if let and is_pure(let.value, program):
            return self.machine.evaluate(let.value, routine, live)
        uses = sum(
            isinstance(n, nodes.Name) and program.meaning.get(n) is local for n in everything
        )
        if let and uses == 1:
            return UNSET
        raise Unfit
