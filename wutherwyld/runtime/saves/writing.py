"""Writes a game as TOML."""

from collections.abc import Sequence
from typing import Any

import tomli_w

from wutherwyld.check.symbols import Routine, Symbol, Thing
from wutherwyld.runtime.compiler.blocks import LOOP_ITEMS, LOOP_PLACE
from wutherwyld.runtime.dice import state_at
from wutherwyld.runtime.events import marked
from wutherwyld.runtime.frames import Block, Call, Live, Marks, Step, Value, stack
from wutherwyld.runtime.machine import Machine, finish
from wutherwyld.runtime.saves.directory import (
    FORMAT,
    REFERENCE,
    UNSET,
    directory_of,
    local_names,
    qualified,
    title_of,
)
from wutherwyld.runtime.saves.outlines import Path
from wutherwyld.syntax import nodes

Table = dict[str, Any]
_HEADING = "# A Wutherwyld save. Load it with: wutherwyld play STORY --load FILE\n"


def dumps(machine: Machine) -> str:
    return _HEADING + tomli_w.dumps(document(machine))


def document(machine: Machine) -> Table:
    """All that a save holds. It is the same for a game, its fork and its restored save."""
    return _Writer(machine).document()


def encoded(value: Value) -> Any:
    if isinstance(value, tuple):
        return [encoded(item) for item in value]
    if value is None or isinstance(value, Symbol):
        return REFERENCE + (qualified(value) if value else "none")
    return REFERENCE + value if isinstance(value, str) and value.startswith(REFERENCE) else value


class _Writer:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.code = machine, machine.code
        self.directory = directory_of(self.code.program)
        self.outlines: dict[str, str] = {}

    def document(self) -> Table:
        machine, program = self.machine, self.code.program
        steps = list(stack(machine.question)) if machine.question else []
        marks = machine.marks_before_menu if steps else machine.marks
        ending = steps[-1][2][0] if steps and steps[-1][0] is finish else machine.ending
        shown = [event for event in machine.events if event.kind != "question"]
        story = program.root.story
        return _without_empties(
            format=FORMAT,
            story=program.root.name,
            uses=[package.name for package in program.packages[1:-1]],
            plays=story and qualified(story),
            title=title_of(self.code),
            seed=str(machine.seed),  # TOML's integers stop at 2^63
            scripted_dice=list(machine.script),
            ending=ending and encoded(ending),
            over=machine.over,
            shown=[{event.kind: marked(event)} for event in shown],
            state=self._state(machine.values, marks, machine.dice, None, {}),
            calls=self._calls(steps[:-1], marks),
            outlines=self.outlines,
            # Cut TOML is often still valid, so the file says where it ends.
            end={"whole": True},
        )

    def _state(
        self,
        values: Sequence[Value],
        marks: Marks,
        dice: int,
        other_values: Sequence[Value] | None,
        other_marks: Marks,
    ) -> Table:
        """A state, or how it differs from another."""
        variables: Table = {}
        fields: dict[str, Table] = {}
        for slot, variable, thing in self.code.cells:
            if other_values is not None:
                wanted = values[slot] != other_values[slot]
            else:
                in_play = thing is None or variable.origin in self.directory.assigned
                wanted = in_play or values[slot] != self.code.start[slot]
            if wanted and thing:
                fields.setdefault(qualified(thing), {})[variable.key] = encoded(values[slot])
            elif wanted:
                variables[qualified(variable)] = encoded(values[slot])
        visits, once, vary = {}, [], []
        for key in marks | other_marks:
            if (count := marks.get(key, 0)) == other_marks.get(key, 0):
                continue
            if isinstance(key, Thing):
                visits[qualified(key)] = count
            elif isinstance(key, tuple):
                once.append(self._once(*key) | {"picked": bool(count)})
            else:
                routine, path, number = self.directory.varies[key]
                vary.append(self._place(routine, path) | {"number": number + 1, "turn": count})
        return _without_empties(
            dice=f"{dice:016x}",
            variables=variables,
            fields=fields,
            visits=visits,
            once=sorted(once, key=repr),
            vary=sorted(vary, key=repr),
        )

    def _place(self, routine: Routine, path: Path) -> Table:
        name = self.directory.routine_names[routine]
        self.outlines[name] = self.directory.outlines[routine].written
        return {"in": name, "at": ".".join(map(str, path))}

    def _once(self, option: nodes.Option, owner: Thing | None, *items: Value) -> Table:
        routine = self.directory.routine_at(option)
        return self._place(routine, self.directory.paths[routine][option]) | _without_empties(
            label=option.label.span.text, self=owner and encoded(owner), items=encoded(items)
        )

    def _calls(self, steps: list[tuple[Block, Call, Live]], marks: Marks) -> list[Table]:
        """Outermost first. Each gives its state on entry as it differs from the next one's."""
        calls, values = [], tuple(self.machine.values)
        callee: Routine | str = "menu"
        for step in steps:
            call = step[1]
            record = self._call(call) | self._waiting(step, callee) if call.routine else {}
            record = record or {"play": qualified(call.arguments[0])}
            record["entry"] = self._state(
                call.values, call.marks, state_at(call.position), values, marks
            )
            calls.append(record)
            values, marks, callee = call.values, call.marks, call.routine or "play"
        return calls[::-1]

    def _call(self, call: Call) -> Table:
        routine = call.routine
        assert routine is not None
        if routine.role == "change":
            variable = routine.origin
            name = {"change": variable.key if routine.owner else qualified(variable)}
        else:
            name = {"part": routine.key} if routine.owner else {"procedure": qualified(routine)}
        given = zip(routine.final.locals_in, call.arguments, strict=True)
        return name | {"arguments": {local.name: encoded(value) for local, value in given}}

    def _waiting(self, step: Step, callee: Routine | str) -> Table:
        site = self.code.sites[step[0]]
        path = self.directory.paths[site.routine][site.statement]
        names = local_names(site.live, self.directory.outlines[site.routine].along(path))
        locals_: Table = {}
        for place, (name, local, value) in enumerate(zip(names, site.live, step[2], strict=True)):
            if local.name == LOOP_ITEMS:
                value = value[step[2][place + 1] :]
            if local.name not in (LOOP_PLACE, "self") and value is not UNSET:
                locals_[name] = encoded(value)
        return self._place(site.routine, path) | {
            "line": site.statement.span.text.partition("\n")[0][:70],  # only for a reader
            "number": self.directory.sites(self.code, site.statement, callee).index(site) + 1,
            "locals": locals_,
        }


def _without_empties(**table: Any) -> Table:
    return {key: value for key, value in table.items() if value}
