"""Writes a game as TOML."""

from collections.abc import Sequence
from typing import Any

import tomli_w

from wutherwyld.compiled.story import LOOP_ITEMS, LOOP_PLACE
from wutherwyld.runtime.bodies import Line, Vary, WrittenOption
from wutherwyld.runtime.dice import state_at
from wutherwyld.runtime.events import Event, MediaEvent, marked
from wutherwyld.runtime.frames import Call, Marks, Waiting, stack
from wutherwyld.runtime.machine import Machine, finish, play_on
from wutherwyld.runtime.saves.directory import FORMAT, REFERENCE, UNSET, directory_of, sites_like
from wutherwyld.runtime.symbols import Routine, Symbol, Thing, Value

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
        return REFERENCE + (value.qualified if value else "none")
    return REFERENCE + value if isinstance(value, str) and value.startswith(REFERENCE) else value


class _Writer:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.story = machine, machine.story
        self.outlines: dict[str, str] = {}

    def document(self) -> Table:
        machine, story = self.machine, self.story
        steps = list(stack(machine.question)) if machine.question else []
        marks = machine.marks_before_menu if steps else machine.marks
        ending = steps[-1].locals[0] if steps and steps[-1].block is finish else machine.ending
        shown = [event for event in machine.events if event.kind != "question"]
        return _without_empties(
            format=FORMAT,
            story=story.name,
            uses=story.packages[1:-1],
            plays=story.to_play and story.to_play.qualified,
            title=story.compiled["title"],
            seed=str(machine.seed),  # TOML's integers stop at 2^63
            scripted_dice=list(machine.script),
            ending=ending and encoded(ending),
            over=machine.over,
            shown=[_shown(event) for event in shown],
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
        for slot, variable, thing in self.story.cells:
            if other_values is not None:
                wanted = values[slot] != other_values[slot]
            else:
                in_play = thing is None or variable.assigned
                wanted = in_play or values[slot] != self.story.start[slot]
            if wanted and thing:
                fields.setdefault(thing.qualified, {})[variable.key] = encoded(values[slot])
            elif wanted:
                variables[variable.qualified] = encoded(values[slot])
        visits, once, vary = {}, [], []
        for key in marks | other_marks:
            if (count := marks.get(key, 0)) == other_marks.get(key, 0):
                continue
            if isinstance(key, Thing):
                visits[key.qualified] = count
            elif isinstance(key, Vary):
                place = self._place(key.body.lines[key.item])
                vary.append(place | {"number": key.number, "turn": count})
            else:
                once.append(self._once(*key) | {"picked": bool(count)})
        return _without_empties(
            dice=f"{dice:016x}",
            variables=variables,
            fields=fields,
            visits=visits,
            once=sorted(once, key=repr),
            vary=sorted(vary, key=repr),
        )

    def _place(self, line: Line) -> Table:
        name = line.body.routine.declared["name"]
        self.outlines[name] = line.body.compiled["outline"]
        return {"in": name, "at": ".".join(map(str, line.path))}

    def _once(self, option: WrittenOption, owner: Thing | None, *items: Value) -> Table:
        return self._place(option.line) | _without_empties(
            label=option.label, self=owner and encoded(owner), items=encoded(items)
        )

    def _calls(self, steps: list[Waiting], marks: Marks) -> list[Table]:
        """Outermost first. Each gives its state on entry as it differs from the next one's."""
        calls, values = [], tuple(self.machine.values)
        callee: Routine | str = "menu"
        for step in steps:
            call = step.call
            record = self._call(call) | self._waiting(step, callee) if call.routine else {}
            record = record or {"play": call.arguments[0].qualified}
            if step.block is play_on and len(step.locals) > 1:
                record["goto"] = step.locals[1].qualified
            record["entry"] = self._state(
                call.values, call.marks, state_at(call.position), values, marks
            )
            calls.append(record)
            values, marks, callee = call.values, call.marks, call.routine or "play"
        return calls[::-1]

    def _call(self, call: Call) -> Table:
        assert call.routine is not None
        sort: str
        sort, name = call.routine.declared["saved_as"]
        owner = call.arguments[0] if call.routine.has_self else None
        if directory_of(self.story).callee(sort, name, owner) is not call.routine:
            sort, name = "original", call.routine.declared["name"]
        given = zip(call.routine.declared["parameters"], call.arguments, strict=True)
        return {sort: name, "arguments": {each["name"]: encoded(value) for each, value in given}}

    def _waiting(self, step: Waiting, callee: Routine | str) -> Table:
        site, locals_ = self.story.sites[step.block], {}
        live = zip(site.declared["names"], site.locals, step.locals, strict=True)
        for index, (name, local, value) in enumerate(live):
            if local["name"] == LOOP_ITEMS:
                value = value[step.locals[index + 1] :]
            if local["name"] not in (LOOP_PLACE, "self") and value is not UNSET:
                locals_[name] = encoded(value)
        return self._place(site.line) | {
            "line": site.line.span.text.partition("\n")[0][:70],  # only for a reader
            "number": sites_like(site.body.sites, site.declared["item"], callee).index(site) + 1,
            "locals": locals_,
        }


def _shown(event: Event) -> Table:
    file = {"file": event._media.name} if isinstance(event, MediaEvent) else {}
    return {event.kind: marked(event), **file}


def _without_empties(**table: Any) -> Table:
    return {key: value for key, value in table.items() if value}
