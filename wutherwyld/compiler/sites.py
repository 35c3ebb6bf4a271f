"""Describes where a routine can be waiting, and its locals there, for saves."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator

from wutherwyld.check.builtins import Trait
from wutherwyld.check.symbols import Local, Member, Routine, Table, Variable
from wutherwyld.check.tree import split_target
from wutherwyld.compiled.story import LiveLocal, Site
from wutherwyld.compiler.blocks import Wait
from wutherwyld.compiler.outlines import code_of, line_of, own_nodes
from wutherwyld.compiler.probes import ProbeWriter
from wutherwyld.compiler.purity import is_pure
from wutherwyld.syntax import nodes

# Among what some code reads or changes: any part of the game's state.
_ANY = object()


def numbered(names: Iterable[str]) -> Iterator[str]:
    """The same names, with #2, #3 and so on after any that repeat."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}#{seen[name]}"


class Sites:
    def __init__(self, probes: ProbeWriter) -> None:
        writer = self._writer = probes.code
        self._probes, self._program = probes, writer.program
        self._live = dict.fromkeys(local for wait in writer.waits for local in wait.block.live)
        self._declared_by: dict[Local, nodes.Node] = {}  # an item of the outline
        self._last_read: dict[object, int] = {}
        self._changes: list[tuple[nodes.Node, object]] = []
        for item in writer.outline.items if self._live else ():
            for node in own_nodes(item):
                if isinstance(node, nodes.Let | nodes.For | nodes.Each):
                    self._declared_by[probes.expressions.declared(node.name)] = item
                elif isinstance(node, nodes.Name):
                    self._last_read[self._program.meaning.get(node)] = node.span.start
                if changed := self._changed_by(node):
                    self._changes.append((node, changed))

    def sites(self) -> list[Site]:
        return [self._site(wait) for wait in self._writer.waits]

    def live_locals(self) -> list[LiveLocal]:
        return [self._live_local(local) for local in self._live]

    def _site(self, wait: Wait) -> Site:
        writer, awaited, live = self._writer, wait.awaited, wait.block.live
        path, families = writer.outline.path_to(wait.item), writer.numbering.families
        site: Site = {
            "block": wait.block.number,
            "item": writer.outline.items[wait.item],
            "place": writer.place(wait.node),
            "waits_for": families[awaited.origin] if isinstance(awaited, Member) else awaited,
            "names": _saved_names(live, path),
        }
        if unread := [writer.number(local) for local in live if self._is_unread(local, path)]:
            site["unread"] = unread
        if stale := [writer.number(local) for local in live if self._is_stale(local, wait, path)]:
            site["stale"] = stale
        if isinstance(wait.node, nodes.Expression) and wait.node in self._program.originals:
            site["original"] = writer.numbering.routines[self._program.originals[wait.node]]
        if openly := sum(wait.node in dice.walk() for dice in self._open_dice(wait.item)):
            site["openly"] = openly
        if not isinstance(wait.node, nodes.Menu):
            site["line"] = line_of(wait.item)
            if awaited == "menu":
                site["wants_text"] = True
        elif wait.node.routine:
            site["routine"] = True
        return site

    def _open_dice(self, item: nodes.Node) -> Iterator[nodes.Expression]:
        for node in own_nodes(item):
            if isinstance(node, nodes.Call) and self._program.builtin_name(node) == "openly":
                yield node.arguments[0].value

    def _live_local(self, local: Local) -> LiveLocal:
        writer = self._writer
        live: LiveLocal = {
            "number": writer.number(local),
            "name": local.name,
            "type": writer.numbering.type(local.type),
        }
        if item := self._declared_by.get(local):
            live["code"] = code_of(item)
        if (let := self._let(local)) and is_pure(let.value, self._program):
            live["probe"] = self._probes.probe(let, [let.value])
        return live

    def _let(self, local: Local) -> nodes.Let | None:
        item = self._declared_by.get(local)
        if isinstance(item, nodes.Let) and self._probes.expressions.declared(item.name) is local:
            return item
        return None

    def _is_unread(self, local: Local, path: list[nodes.Node]) -> bool:
        if (let := self._let(local)) is None:
            return False
        # A loop that began after the `let` will come round to what is above the site too.
        first_to_run = (_loop_after(let.span.start, path) or path[-1]).span.start
        return self._last_read[local] < first_to_run

    def _is_stale(self, local: Local, wait: Wait, path: list[nodes.Node]) -> bool:
        let = self._let(local)
        inputs: set[object] = {local}
        if let and is_pure(let.value, self._program):
            inputs.update(map(self._read_by, let.value.walk()))
        elif local not in self._writer.routine.parameters:
            return False
        start = let.span.end if let else 0
        loop = _loop_after(start, path)
        repeated = {*loop.walk()} if loop else set()
        # All that the site's own line does may be done already, but for what it waits on.
        done = {*own_nodes(wait.item)} - {wait.item, wait.node}
        changed = {
            what
            for node, what in self._changes
            if start <= node.span.start < wait.item.span.start or node in repeated or node in done
        }
        return _overlap(inputs, changed)

    def _read_by(self, node: nodes.Node) -> object:
        """The local or the variable that a node reads, or `_ANY`, or None."""
        if isinstance(node, nodes.Call):
            return _ANY if self._program.calls(node, Trait.READS_GAME) else None
        symbol = self._program.meaning.get(node) if isinstance(node, nodes.Name) else None
        # A table's rows are formulas, and so may the title be of a thing that is inserted.
        inserts = isinstance(node, nodes.Text) and any(node.children())
        if isinstance(symbol, Routine | Table) or inserts:
            return _ANY
        return symbol and symbol.origin

    def _changed_by(self, node: nodes.Node) -> object:
        """The local or the variable that a node changes, or `_ANY`, or None."""
        program = self._program
        if isinstance(node, nodes.Assign | nodes.Pay):
            target = node.purse if isinstance(node, nodes.Pay) else split_target(node.target)[0]
            if not isinstance(symbol := program.referent(target), Variable):
                return symbol
            return _ANY if symbol.origin in self._writer.numbering.handled else symbol.origin
        if program.anytime_after(node):
            return _ANY
        if isinstance(node, nodes.As):
            return program.meaning[node.name]
        if isinstance(node, nodes.Call):
            callee = program.callee(node)
            runs = isinstance(callee, Routine) and callee.formula is None
            return _ANY if runs or program.builtin_name(node) == "reset" else None
        return _ANY if isinstance(node, nodes.Play) else None


def _overlap(inputs: set[object], changed: set[object]) -> bool:
    reads_state, changes_state = (
        any(each is _ANY or isinstance(each, Variable) for each in side)
        for side in (inputs, changed)
    )
    either_is_any = _ANY in inputs or _ANY in changed
    return bool(inputs & changed) or (reads_state and changes_state and either_is_any)


def _loop_after(start: int, path: list[nodes.Node]) -> nodes.Node | None:
    """The outermost loop around a site that begins after an offset."""
    loops = (node for node in path if isinstance(node, nodes.For | nodes.While))
    return next((loop for loop in loops if loop.span.start > start), None)


def _saved_names(live: Iterable[Local], path: list[nodes.Node]) -> list[str]:
    """Each local's name, marked with the depth of its block, so that hiding cannot confuse."""
    starts, names = [node.span.start for node in path], []
    for local in live:
        depth = bisect_right(starts, local.span.start) if local.name.isidentifier() else 0
        names.append(f"{local.name}@{depth}" if depth else local.name)
    return list(numbered(names))
