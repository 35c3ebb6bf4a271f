"""Makes a move again while noting what happens in it, to write it in a record.

Play itself notes nothing, so that it stays quick.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from wutherwyld.compiled.outlines import outline_hash
from wutherwyld.runtime.answers import wants_text
from wutherwyld.runtime.bodies import WrittenOption
from wutherwyld.runtime.dice import faces_of
from wutherwyld.runtime.events import Answer, Option
from wutherwyld.runtime.frames import Step
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.saves.tables import Table
from wutherwyld.runtime.symbols import Symbol, Thing, Value

Rolls = Sequence[Sequence[int]]  # the faces given for each roll; none if it was left to the seed
_ITEMS_HASHED = 64  # lists may be huge, and share one another


class Spelling:
    """Writes values to be hashed, under the names that they had in some save."""

    def __init__(self, former: Mapping[str, str]) -> None:
        self._former = former
        self.named: set[str] = set()

    def name(self, qualified: str) -> str:
        self.named.add(qualified)
        return self._former.get(qualified, qualified)

    def hash(self, values: Iterable[Value], *, with_text: bool) -> str:
        return outline_hash(" ".join(self._spelt(value, with_text) for value in values))

    def _spelt(self, value: Value, with_text: bool) -> str:
        if isinstance(value, tuple):
            items = (len(v) if isinstance(v, tuple) else v for v in value[:_ITEMS_HASHED])
            return f"[{self.hash(items, with_text=with_text)}]"
        if isinstance(value, Symbol):
            return self.name(value.qualified)
        if isinstance(value, str):
            return value * with_text
        return "none" if value is None else str(int(value))

    def question(self, machine: Machine) -> Table:
        """The routine that asks, and a key for each option on offer."""
        if (menu := machine.menu) is None:
            return {}
        keys = [
            f"{label_of(option._written)}.{self.hash(option._items, with_text=True)}"
            if option._items and not wants_text(machine)
            else label_of(option._written)
            for option in machine.options
        ]
        return {"in": self.name(menu.body.routine.declared["name"]), "menu": " ".join(keys)}


def label_of(option: WrittenOption) -> str:
    """The hash of its label in the source, and so the same in every translation."""
    return option.line.item.words or outline_hash("")


class Witness(Machine):
    __slots__ = ("_before", "_chosen", "_happened", "_rolls", "_what")
    _before: Machine
    _what: Option | Thing
    _rolls: Rolls
    _happened: list[Value]
    _chosen: list[Value]

    @classmethod
    def of(cls, before: Machine, what: Option | Thing, rolls: Rolls) -> Witness:
        """The machine after an option is picked, or a thing begun. Raises PlayError."""
        witness, given = before.fork(cls), iter(rolls)
        witness._before, witness._what, witness._rolls = before, what, rolls
        witness._happened, witness._chosen = [], []
        witness.roller = (lambda _, *roll: fitting(next(given, ()), *roll)) if rolls else None
        witness.make(what)
        return witness

    def draw(self, among: int) -> int:
        self._happened += (among, face := super().draw(among))
        return face

    def supplied(self, count: int, sides: int) -> list[int]:
        faces, die = super().supplied(count, sides), faces_of(sides)
        for face in faces:
            self._happened += (len(die), face - die.start + 1)
        return faces

    def note_chosen(self, value: Value) -> Value:
        self._chosen.append(value)
        return value

    def enter_play(self, back: Step, thing: Thing) -> Step:
        self._happened.append(thing)
        return super().enter_play(back, thing)

    def machine(self) -> Machine:
        machine = self.fork(Machine)
        machine.events, machine.rolls, machine.roller = self.events, self.rolls, None
        return machine

    def move(self, spelling: Spelling) -> Table:
        what, chosen = self._what, self._chosen
        read = [body.lines[item].item.words for e in self.events for body, item in e._written]
        if isinstance(what, Thing):
            move = {"play": spelling.name(what.qualified), "dice": list(self._before.script)}
        else:
            move = self._choice(what, spelling)
            read.append(label_of(what._written))
            chosen = [*chosen, *what._items]
        rolls = [*map(list, self._rolls)]
        while rolls and not rolls[-1]:
            rolls.pop()
        # Rewording changes a text that was chosen, so that counts as read and not as happening.
        move["happened"] = spelling.hash([*self._happened, *chosen], with_text=False)
        move["read"] = spelling.hash([*read, *chosen], with_text=True)
        return {key: value for key, value in (move | {"rolls": rolls}).items() if value != []}

    def _choice(self, option: Option, spelling: Spelling) -> Table:
        before, written = self._before, option._written
        move = spelling.question(before)
        if wants_text(before):
            move |= {"choose": 0, "answer": option._marked if isinstance(option, Answer) else ""}
        else:
            offers = ((each._written, each._items) for each in before.options)
            move["choose"] = [*offers].index((written, option._items))
        if written.names:
            move["name"] = written.names[0]
        if twins := sum(label_of(each) == label_of(written) for each in written.body.options) - 1:
            move["twins"] = twins
        return move


def fitting(faces: Sequence[int], count: int, sides: int) -> Sequence[int] | None:
    """Recorded faces, if an edit has not changed the roll."""
    return faces if len(faces) == count and all(f in faces_of(sides) for f in faces) else None
