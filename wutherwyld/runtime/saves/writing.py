"""Writes a game as a document, and that as TOML or JSON."""

import json
from collections.abc import Sequence
from typing import Any

from wutherwyld.compiled.outlines import outline_hash
from wutherwyld.compiled.story import LOOP_ITEMS, LOOP_PLACE
from wutherwyld.diagnostics import limits
from wutherwyld.runtime.bodies import Line, Vary, WrittenOption
from wutherwyld.runtime.dice import state_at
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.events import Event, MediaEvent, Notice, marked, media_name
from wutherwyld.runtime.frames import STAGES, Call, Marks, Waiting, stack
from wutherwyld.runtime.machine import Machine, finish
from wutherwyld.runtime.saves.detours import AT_END, AT_LINE, AT_START, at_start
from wutherwyld.runtime.saves.directory import FORMAT, REFERENCE, UNSET, directory_of, sites_like
from wutherwyld.runtime.saves.record import Record
from wutherwyld.runtime.saves.tables import Table
from wutherwyld.runtime.saves.witness import Spelling
from wutherwyld.runtime.symbols import Routine, Symbol, Thing, Value

_HEADING = "# A Wutherwyld save. Load it with: wutherwyld play STORY --load FILE\n"
_STATE_KEYS = ("seed", "scripted_dice", "ending", "over", "state", "calls")
_SAFE = 2**53  # JavaScript would round an integer from here on
# The fewest bytes that an item of a list takes. TOML gives each a line.
_JSON_ITEM, _TOML_ITEM = 2, 7


def text_of(document: Table, as_json: bool) -> str:
    """Raises SaveError."""
    if as_json:
        text = _as_json(document) + "\n"
    else:
        import tomli_w

        text = _HEADING + tomli_w.dumps(document)
    if len(text.encode("utf-8", "replace")) > limits.FILE_BYTES:
        raise _too_large()
    return text


def _too_large() -> SaveError:
    return SaveError("This game cannot be saved: it would be over 32 megabytes.")


def _as_json(value: object, sort_keys: bool = False) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=sort_keys)


def document_of(machine: Machine) -> Table:
    """A save with no record: the same for a game, its fork and its restored save.

    Raises SaveError.
    """
    return _Writer(machine, _JSON_ITEM).document()


def snapshot(machine: Machine) -> str:
    return _as_json(document_of(machine))


def with_record(machine: Machine, record: Record, more: Table, as_json: bool) -> Table:
    """A whole save. `more` is what its record holds of the moves. Raises SaveError."""
    writer, spelling = _Writer(machine, _JSON_ITEM if as_json else _TOML_ITEM), Spelling({})
    question = spelling.question(machine)
    writer.named |= record.named | spelling.named
    document = writer.document()
    about = _without_empties(reaches=state_hash(document), question=question, **more)
    end = document.pop("end")
    return document | {"record": about, "end": end}


def state_hash(document: Table) -> str:
    return outline_hash(_as_json([document.get(key) for key in _STATE_KEYS], sort_keys=True))


class _Writer:
    def __init__(self, machine: Machine, item_bytes: int) -> None:
        self.machine, self.story = machine, machine.story
        # Lists share their items, so a small game can stand for gigabytes of save.
        self.room, self.item_bytes = limits.FILE_BYTES, item_bytes
        self.outlines: dict[str, str] = {}
        self.named: set[str] = set()

    def document(self) -> Table:
        machine, story = self.machine, self.story
        steps = list(stack(machine.question)) if machine.question else []
        marks = machine.marks_before_menu if steps else machine.marks
        ending = steps[-1].locals[0] if steps and steps[-1].block is finish else machine.ending
        shown = [e for e in machine.events if e.kind != "question" and not isinstance(e, Notice)]
        return _without_empties(
            format=FORMAT,
            story=story.name,
            uses=story.packages[1:-1],
            plays=story.to_play and self._name(story.to_play),
            title=story.compiled["title"],
            edition=story.compiled["edition"],
            seed=str(machine.seed),  # TOML's integers stop at 2^63
            scripted_dice=list(machine.script),
            openly=list(machine.openly),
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
            # Cut TOML is often still valid, so the file says where it ends.
            end={"whole": True},
        )

    def _name(self, symbol: Symbol) -> str:
        self.named.add(name := symbol.qualified)
        return name

    def _value(self, value: Value) -> Any:
        if isinstance(value, tuple):
            self._use_room(len(value) * self.item_bytes)
            if value and type(value[0]) is int and min(value) > -_SAFE and max(value) < _SAFE:
                return list(value)
            return [self._value(item) for item in value]
        if value is None or isinstance(value, Symbol):
            return REFERENCE + (self._name(value) if value else "none")
        if isinstance(value, str):
            self._use_room(len(value))
            return REFERENCE + value if value.startswith(REFERENCE) else value
        return value if abs(value) < _SAFE else f"{REFERENCE}{value}"

    def _use_room(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            raise _too_large()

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
                in_play = (thing is None or variable.assigned) and not variable.counts_picks
                wanted = in_play or values[slot] != self.story.start[slot]
            if wanted and thing:
                fields.setdefault(self._name(thing), {})[variable.key] = self._value(values[slot])
            elif wanted:
                variables[variable.qualified] = self._value(values[slot])
                if variable.counts_picks:  # so that its procedure is known if it is renamed
                    self.named.add(variable.qualified.rpartition(".")[0])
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
            label=option.label,
            name=option.names and option.names[0],
            self=owner and self._value(owner),
            items=self._value(items),
        )

    def _calls(self, steps: list[Waiting], marks: Marks) -> list[Table]:
        """Outermost first. Each gives its state on entry as it differs from the next one's."""
        calls, values = [], tuple(self.machine.values)
        callee: Routine | str = "menu"
        for step in steps:
            call = step.call
            if call.routine:
                saved = self._call(call) | self._waiting(step, callee)
            else:
                saved = self._play(callee, call.arguments[0], *step.locals)
            saved["entry"] = self._state(
                call.values, call.marks, state_at(call.position), values, marks
            )
            calls.append(saved)
            values, marks, callee = call.values, call.marks, call.routine or "play"
        return calls[::-1]

    def _play(
        self, callee: Routine | str, thing: Thing, next_stage: int, goal: Thing | None = None
    ) -> Table:
        stage = STAGES[next_stage - 1]
        resumes = callee is not thing.routine(stage) and stage
        return _without_empties(
            play=self._name(thing), goto=goal and self._name(goal), resumes=resumes
        )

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
        if (site := self.story.sites.get(step.block)) is None:
            return {"resumes": AT_START if step.block is at_start else AT_END}
        locals_ = {}
        live = zip(site.declared["names"], site.locals, step.locals, strict=True)
        for index, (name, local, value) in enumerate(live):
            if local["name"] == LOOP_ITEMS:
                value = value[step.locals[index + 1] :]
            if local["name"] not in (LOOP_PLACE, "self") and value is not UNSET:
                locals_[name] = self._value(value)
        alike = sites_like(site.body.sites, site.declared["item"], callee)
        return self._place(site.line) | {
            **_without_empties(line=site.declared.get("line")),
            **({"number": alike.index(site) + 1} if site in alike else {"resumes": AT_LINE}),
            "locals": locals_,
        }


def _shown(event: Event) -> Table:
    file = {"file": media_name(event)} if isinstance(event, MediaEvent) else {}
    return {event.kind: marked(event), **file}


def _without_empties(**table: Any) -> Table:
    return {key: value for key, value in table.items() if value}
