"""Gives a waiting call its locals, though the story may since have added or renamed some."""

from contextlib import suppress

from wutherwyld.compiled.outlines import outline_hash
from wutherwyld.compiled.story import LOOP_PLACE, Let, LiveLocal
from wutherwyld.runtime.bodies import Probe, Site
from wutherwyld.runtime.conditions import probed
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.saves.directory import UNSET
from wutherwyld.runtime.saves.values import Record, Translator, Unfit
from wutherwyld.runtime.symbols import Value


class Locals:
    def __init__(
        self, machine: Machine, translator: Translator, record: Record, site: Site
    ) -> None:
        self.machine, self.translator, self.site = machine, translator, site
        self.old_outline = translator.outline(record.get("in", str))
        self.given = record.record("locals").table
        self.lost = [name for name in self.given if name not in site.declared["names"]]
        self.live: dict[int, Value] = {}

    def values(self, arguments: tuple[Value, ...]) -> tuple[Value, ...]:
        """A value for each local of the site. Raises Unfit if one that is needed is in doubt."""
        if any(name.startswith("(") for name in self.lost):
            raise Unfit
        for local, name in zip(self.site.locals, self.site.declared["names"], strict=True):
            number = local["number"]
            if local["name"] == LOOP_PLACE:
                self.live[number] = 0
            elif name in self.given and name != "self":
                self.live[number] = self._saved(name, local)
            elif number < len(arguments):
                self.live[number] = self._unless_changed(local, arguments[number])
            else:
                self.live[number] = self._new(local)
        return tuple(self.live.values())

    def _saved(self, name: str, local: LiveLocal) -> Value:
        return self.translator.value(self.given[name], local["type"])

    def _unless_changed(self, local: LiveLocal, first_value: Value) -> Value:
        """What looks new may be a lost local renamed, and changed since it was first set."""
        if self.lost and local["assigned"]:
            raise Unfit
        return first_value

    def _new(self, local: LiveLocal) -> Value:
        if (let := local.get("let")) is None:
            raise Unfit
        formers = [name for name in self.lost if self._was_written(let, _bare(name))]
        if [_bare(name) for name in formers] == [local["name"]]:  # only its depth has changed
            return self._saved(formers[0], local)
        value = self._worked_out(let)
        if value is UNSET and len(formers) == 1:
            return self._unless_changed(local, self._saved(formers[0], local))
        if value is not UNSET and all(self._saved(name, local) == value for name in formers):
            return self._unless_changed(local, value)
        if local["number"] not in self.site.declared["unread"]:
            raise Unfit
        return UNSET

    def _was_written(self, let: Let, name: str) -> bool:
        """Whether the saved outline has this `let`, under another name."""
        code = outline_hash(f"let {name} {let['code']}")
        return any(item.code == code for item, _ in self.old_outline.walk())

    def _worked_out(self, let: Let) -> Value:
        if let["probe"] is not None:
            probe = Probe(self.site.body, let["probe"])
            given = [self.live[number] for number in probe.declared["locals"]]
            if all(value is not UNSET for value in given):
                with suppress(PlayError):
                    return probed(self.machine, probe, 0, given)
        return UNSET


def _bare(name: str) -> str:
    """A saved local's name without its depth."""
    return name.partition("@")[0]
