"""Writes a game as a document, and that as TOML or JSON."""

import json
from collections.abc import Sequence
from typing import Any

import tomli_w

from wutherwyld import limits
from wutherwyld.compiled.story import LOOP_ITEMS, LOOP_PLACE
from wutherwyld.runtime.bodies import Line, Vary, WrittenOption
from wutherwyld.runtime.dice import state_at
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.events import Event, MediaEvent, marked
from wutherwyld.runtime.frames import Call, Marks, Waiting, stack
from wutherwyld.runtime.machine import Machine, finish
from wutherwyld.runtime.saves.directory import (
    FORMAT,
    REFERENCE,
    UNSET,
    directory_of,
    sites_like,
    stages_around,
)
from wutherwyld.runtime.symbols import Routine, Symbol, Thing, Value

Table = dict[str, Any]
_HEADING = "# A Wutherwyld save. Load it with: wutherwyld play STORY --load FILE\n"


def dumps(machine: Machine, as_json: bool = False) -> str:
    """Raises SaveError."""
    if as_json:
        text = _as_json(document(machine)) + "\n"
    else:
        text = _HEADING + tomli_w.dumps(document(machine))
    if len(text.encode("utf-8", "replace")) > limits.FILE_BYTES:
        raise SaveError("This game cannot be saved: it would be over 32 megabytes.")
    return text


def _as_json(table: Table) -> str:
    return json.dumps(_with_safe_integers(table), ensure_ascii=False, separators=(",", ":"))


def _with_safe_integers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_safe_integers(each) for key, each in value.items()}
    if isinstance(value, list):
        return [*map(_with_safe_integers, value)]
    return f"{REFERENCE}{value}" if isinstance(value, int) and abs(value) >= 2**53 else value


def document(machine: Machine) -> Table:
    """All that a save holds. It is the same for a game, its fork and its restored save."""
    return _Writer(machine).document()


class _Writer:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.story = machine, machine.story
        self.outlines: dict[str, str] = {}
        self.named: set[str] = set()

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
            plays=story.to_play and self._name(story.to_play),
            title=story.compiled["title"],
            seed=str(machine.seed),  # TOML's integers stop at 2^63
            scripted_dice=list(machine.script),
            ending=ending and self._value(ending),
            over=machine.over,
            shown=[_shown(event) for event in shown],
            state=self._state(machine.values, marks, machine.dice, None, {}),
            calls=self._calls(steps[:-1], marks),
            outlines=self.outlines,
            fingerprints={
                name: fingerprint
                for name, fingerprint in story.compiled["fingerprints"].items()
                if name in self.named or name in self.outlines
            },
            statements=story.compiled["statements"],
            # Cut TOML is often still valid, so the file says where it ends.
            end={"whole": True},
        )

    def _name(self, symbol: Symbol) -> str:
        self.named.add(name := symbol.qualified)
        return name

    def _value(self, value: Value) -> Any:
        if isinstance(value, tuple):
            return [self._value(item) for item in value]
        if value is None or isinstance(value, Symbol):
            return REFERENCE + (self._name(value) if value else "none")
        is_marked = isinstance(value, str) and value.startswith(REFERENCE)
        return REFERENCE + value if is_marked else value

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
                fields.setdefault(self._name(thing), {})[variable.key] = self._value(values[slot])
            elif wanted:
                variables[variable.qualified] = self._value(values[slot])
        visits, once, vary = {}, [], []
        for key in marks | other_marks:
            if (count := marks.get(key, 0)) == other_marks.get(key, 0):
                continue
            if isinstance(key, Thing):
                visits[self._name(key)] = count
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
            once=sorted(once, key=_as_json),
            vary=sorted(vary, key=_as_json),
        )

    def _outlined(self, routine: Routine) -> str:
        name = routine.declared["name"]
        self.outlines[name] = self.story.bodies[routine].compiled["outline"]
        return name

    def _place(self, line: Line) -> Table:
        return {"in": self._outlined(line.body.routine), "at": ".".join(map(str, line.path))}

    def _once(self, option: WrittenOption, owner: Thing | None, *items: Value) -> Table:
        return self._place(option.line) | _without_empties(
            label=option.label, self=owner and self._value(owner), items=self._value(items)
        )

    def _calls(self, steps: list[Waiting], marks: Marks) -> list[Table]:
        """Outermost first. Each gives its state on entry as it differs from the next one's."""
        calls, values = [], tuple(self.machine.values)
        callee: Routine | str = "menu"
        for step in steps:
            call = step.call
            if call.routine:
                record = self._call(call) | self._waiting(step, callee)
            else:
                record = self._play(call.arguments[0], *step.locals)
            record["entry"] = self._state(
                call.values, call.marks, state_at(call.position), values, marks
            )
            calls.append(record)
            values, marks, callee = call.values, call.marks, call.routine or "play"
        return calls[::-1]

    def _play(self, thing: Thing, next_stage: int, goal: Thing | None = None) -> Table:
        sides = stages_around(thing, next_stage - 1)
        behind, ahead = ([*map(self._outlined, side)] for side in sides)
        record = {"play": self._name(thing), "behind": behind, "ahead": ahead}
        return record | _without_empties(goto=goal and self._name(goal))

    def _call(self, call: Call) -> Table:
        assert call.routine is not None
        sort: str
        sort, name = call.routine.declared["saved_as"]
        owner = call.arguments[0] if call.routine.has_self else None
        if directory_of(self.story).callee(sort, name, owner) is not call.routine:
            sort, name = "original", call.routine.declared["name"]
        given = zip(call.routine.declared["parameters"], call.arguments, strict=True)
        return {
            sort: name,
            "arguments": {each["name"]: self._value(value) for each, value in given},
        }

    def _waiting(self, step: Waiting, callee: Routine | str) -> Table:
        site, locals_ = self.story.sites[step.block], {}
        live = zip(site.declared["names"], site.locals, step.locals, strict=True)
        for index, (name, local, value) in enumerate(live):
            if local["name"] == LOOP_ITEMS:
                value = value[step.locals[index + 1] :]
            if local["name"] not in (LOOP_PLACE, "self") and value is not UNSET:
                locals_[name] = self._value(value)
        return self._place(site.line) | {
            **_without_empties(line=site.declared.get("line")),
            "number": sites_like(site.body.sites, site.declared["item"], callee).index(site) + 1,
            "locals": locals_,
        }


def _shown(event: Event) -> Table:
    file = {"file": event._media.name} if isinstance(event, MediaEvent) else {}
    return {event.kind: marked(event), **file}


def _without_empties(**table: Any) -> Table:
    return {key: value for key, value in table.items() if value}
