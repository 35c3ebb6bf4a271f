"""Gives a waiting call its locals, though the story may since have added or renamed some."""

from collections.abc import Iterable
from contextlib import suppress

from wutherwyld.check.symbols import Local
from wutherwyld.check.types import UNKNOWN
from wutherwyld.runtime.compiler.blocks import LOOP_PLACE
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.evidence import is_pure
from wutherwyld.runtime.frames import Site, Value
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.saves.directory import UNSET, local_names, root_of
from wutherwyld.runtime.saves.outlines import LOOP, WHILE, Item, has_let
from wutherwyld.runtime.saves.values import Record, Translator, Unfit
from wutherwyld.syntax import nodes


class Locals:
    def __init__(
        self,
        machine: Machine,
        translator: Translator,
        record: Record,
        site: Site,
        enclosing: list[Item],
    ) -> None:
        self.machine, self.translator, self.site = machine, translator, site
        self.program = machine.code.program
        self.old_outline = translator.outline(record.get("in", str))
        self.given = record.record("locals").table
        self.names = local_names(site.live, enclosing)
        self.lost = [name for name in self.given if name not in self.names]
        self.loops = [item.node for item in enclosing if item.node and item.sort in (LOOP, WHILE)]
        self.body = [node for statement in site.routine.body for node in statement.walk()]
        self.live: dict[Local, Value] = {}

    def values(self, arguments: tuple[Value, ...]) -> tuple[Value, ...]:
        """A value for each local of the site. Raises Unfit if one that is needed is in doubt."""
        if any(name.startswith("(") for name in self.lost):
            raise Unfit
        passed = dict(zip(self.site.routine.locals_in, arguments, strict=True))
        if own := self.site.routine.self_:  # a new `let` may need it, even where the site does not
            self.live[own] = passed[own]
        for local, name in zip(self.site.live, self.names, strict=True):
            if local is own:
                continue
            if local.name == LOOP_PLACE:
                self.live[local] = 0
            elif name in self.given:
                self.live[local] = self._saved(name, local)
            elif local in passed:
                self.live[local] = self._unless_changed(local, passed[local])
            else:
                self.live[local] = self._new(local)
        return tuple(self.live[local] for local in self.site.live)

    def _saved(self, name: str, local: Local) -> Value:
        return self.translator.value(self.given[name], local.type or UNKNOWN)

    def _unless_changed(self, local: Local, first_value: Value) -> Value:
        """What looks new may be a lost local renamed, and changed since it was first set."""
        targets = (root_of(node.target) for node in self.body if isinstance(node, nodes.Assign))
        if self.lost and local in map(self.program.referent, targets):
            raise Unfit
        return first_value

    def _new(self, local: Local) -> Value:
        lets = (node for node in self.body if isinstance(node, nodes.Let))
        let = next((let for let in lets if self.program.meaning[let.name] is local), None)
        if let is None:
            raise Unfit
        formers = [name for name in self.lost if has_let(self.old_outline, let, _bare(name))]
        if [_bare(name) for name in formers] == [local.name]:  # only its depth has changed
            return self._saved(formers[0], local)
        value = self._worked_out(let)
        if value is UNSET and len(formers) == 1:
            return self._unless_changed(local, self._saved(formers[0], local))
        if value is not UNSET and all(self._saved(name, local) == value for name in formers):
            return self._unless_changed(local, value)
        if self._is_used_again(local, let):
            raise Unfit
        return UNSET

    def _worked_out(self, let: nodes.Let) -> Value:
        unset = [local for local, value in self.live.items() if value is UNSET]
        needs_unset = any(self._mentions(let.value.walk(), local) for local in unset)
        if is_pure(let.value, self.program) and not needs_unset:
            with suppress(PlayError):
                return self.machine.evaluate(let.value, self.site.routine, self.live)
        return UNSET

    def _is_used_again(self, local: Local, let: nodes.Let) -> bool:
        # A loop that began after the `let` will come round to what is above the site too.
        starts = (node.span.start for node in (*self.loops, self.site.statement))
        ahead = min(start for start in starts if start > let.span.start)
        return self._mentions((node for node in self.body if node.span.start >= ahead), local)

    def _mentions(self, among: Iterable[nodes.Node], local: Local) -> bool:
        return any(
            isinstance(n, nodes.Name) and self.program.meaning.get(n) is local for n in among
        )


def _bare(name: str) -> str:
    """A saved local's name without its depth."""
    return name.partition("@")[0]
