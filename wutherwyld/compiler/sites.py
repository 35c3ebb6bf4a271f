"""Describes where a routine can be waiting, and its locals there, for saves."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator

from wutherwyld.check.symbols import Local, Member
from wutherwyld.compiled.story import LiveLocal, Site
from wutherwyld.compiler.assignments import split_target
from wutherwyld.compiler.blocks import Wait
from wutherwyld.compiler.outlines import code_after_name
from wutherwyld.compiler.probes import ProbeWriter
from wutherwyld.compiler.purity import is_pure
from wutherwyld.syntax import nodes


def numbered(names: Iterable[str]) -> Iterator[str]:
    """The same names, with #2, #3 and so on after any that repeat."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}#{seen[name]}"


class Sites:
    def __init__(self, writer: ProbeWriter) -> None:
        self._writer, program = writer, writer.program
        self._live = dict.fromkeys(local for wait in writer.waits for local in wait.block.live)
        self._lets: dict[Local, nodes.Let] = {}
        self._assigned: set[object] = set()
        self._last_read: dict[object, int] = {}
        body = writer.routine.body if self._live else []
        for node in (node for statement in body for node in statement.walk()):
            match node:
                case nodes.Let():
                    self._lets[writer.declared(node.name)] = node
                case nodes.Assign():
                    self._assigned.add(program.referent(split_target(node.target)[0]))
                case nodes.Name():
                    symbol = program.meaning.get(node)
                    self._last_read[symbol] = max(self._last_read.get(symbol, 0), node.span.start)

    def sites(self) -> list[Site]:
        return [self._site(wait) for wait in self._writer.waits]

    def live_locals(self) -> list[LiveLocal]:
        return [self._live_local(local) for local in self._live]

    def _site(self, wait: Wait) -> Site:
        writer, awaited = self._writer, wait.awaited
        path, families = writer.outline.path_to(wait.item), writer.numbering.families
        site: Site = {
            "block": wait.block.number,
            "item": writer.outline.items[wait.item],
            "place": writer.place(wait.node),
            "waits_for": families[awaited.origin] if isinstance(awaited, Member) else awaited,
            "names": _saved_names(wait.block.live, path),
            "unread": [writer.number(v) for v in wait.block.live if self._is_unread(v, path)],
        }
        if isinstance(wait.node, nodes.Menu) and wait.node.routine:
            site["routine"] = True
        elif awaited == "menu" and isinstance(wait.node, nodes.Call):
            site["wants_text"] = True
        return site

    def _is_unread(self, local: Local, path: list[nodes.Node]) -> bool:
        if (let := self._lets.get(local)) is None:
            return False
        # A loop that began after the `let` will come round to what is above the site too.
        loops = (node for node in path if isinstance(node, nodes.For | nodes.While))
        starts = (node.span.start for node in (*loops, path[-1]))
        return self._last_read[local] < min(start for start in starts if start > let.span.start)

    def _live_local(self, local: Local) -> LiveLocal:
        writer = self._writer
        live: LiveLocal = {
            "number": writer.number(local),
            "name": local.name,
            "type": writer.numbering.type(local.type),
            "assigned": local in self._assigned,
        }
        if let := self._lets.get(local):
            probe = writer.probe(let, [let.value]) if is_pure(let.value, writer.program) else None
            live["let"] = {"code": code_after_name(let), "probe": probe}
        return live


def _saved_names(live: Iterable[Local], path: list[nodes.Node]) -> list[str]:
    """Each local's name, marked with the depth of its block, so that hiding cannot confuse."""
    starts, names = [node.span.start for node in path], []
    for local in live:
        depth = bisect_right(starts, local.span.start) if local.name.isidentifier() else 0
        names.append(f"{local.name}@{depth}" if depth else local.name)
    return list(numbered(names))
