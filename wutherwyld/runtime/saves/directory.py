"""The names by which a save knows a story's things, variables, routines and places."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import (
    Builtin,
    Copies,
    Local,
    Member,
    Routine,
    Symbol,
)
from wutherwyld.diagnostics.source import Source
from wutherwyld.runtime.code import Code, Lookup
from wutherwyld.runtime.frames import Site
from wutherwyld.runtime.saves.outlines import Item, Path, outline, own_nodes
from wutherwyld.syntax import nodes

FORMAT = 1
# A string that starts with this names a thing, an enum member, a table or `none`.
REFERENCE = "@"
# In a new local that was never set and is never read. It is left out of later saves.
UNSET = object()


def qualified(symbol: Symbol) -> str:
    return f"{symbol.package.name}.{symbol.name}"


def title_of(code: Code) -> str:
    """The title of what the story plays, as it is written."""
    story = code.program.root.story
    title = story.title.formula if story and story.title else None
    return title.span.text[1:-1] if title else ""


def root_of(target: nodes.Expression) -> nodes.Expression:
    """The variable that an assignment changes."""
    while isinstance(target, nodes.Index):
        target = target.owner
    return target


def numbered(names: Iterable[str]) -> Iterator[str]:
    """The same names, with #2, #3 and so on after any that repeat."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}#{seen[name]}"


class Directory:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.symbols: dict[str, Symbol] = {}
        for symbol in (s for package in program.packages for s in package.own.values()):
            for each in symbol.things if isinstance(symbol, Copies) else (symbol,):
                self.symbols[qualified(each)] = each
        names = numbered(map(_routine_name, program.routines))
        self.routines = dict(zip(names, program.routines, strict=True))
        self.routine_names = {routine: name for name, routine in self.routines.items()}
        self.outlines = Lookup[Routine, Item](outline)
        # A field that nothing assigns is a setting, and should follow the story's edits.
        in_play = (routine for routine in program.routines if routine.role != "test")
        self.assigned = {callee for routine in in_play for callee in routine.calls}
        self.paths = Lookup[Routine, dict[nodes.Node | None, Path]](
            lambda routine: {item.node: path for item, path in self.outlines[routine].walk()}
        )
        self.varies = Lookup[nodes.Node, tuple[Routine, Path, int]](self._find_vary)
        self._by_file: dict[Source, list[Routine]] = defaultdict(list)
        for routine in sorted(program.routines, key=_start):
            self._by_file[(routine.formula or routine.body[0]).span.source].append(routine)

    def routine_at(self, node: nodes.Node) -> Routine:
        routines = self._by_file[node.span.source]
        return routines[bisect_right(routines, node.span.start, key=_start) - 1]

    def varies_in(self, item: Item) -> list[nodes.Node]:
        calls = (n for n in own_nodes(item.node) if isinstance(n, nodes.Call)) if item.node else ()
        called = ((call, self.program.referent(call)) for call in calls)
        return [call for call, to in called if isinstance(to, Builtin) and to.name == "vary"]

    def _find_vary(self, call: nodes.Node) -> tuple[Routine, Path, int]:
        routine = self.routine_at(call)
        for item, path in self.outlines[routine].walk():
            if call in (varies := self.varies_in(item)):
                return routine, path, varies.index(call)
        raise LookupError(call)

    def leads_to(self, site: Site, callee: Routine | str) -> bool:
        """Whether a site waits for this routine, or for a "menu" or a "play"."""
        node = site.node
        if isinstance(callee, str):
            return isinstance(node, nodes.Menu if callee == "menu" else nodes.Play)
        if isinstance(node, nodes.Assign | nodes.Pay):
            node = root_of(node.target if isinstance(node, nodes.Assign) else node.purse)
        called = self.program.referent(node) if isinstance(node, nodes.Expression) else None
        return isinstance(called, Member) and called.origin is callee.origin

    def sites(self, code: Code, statement: nodes.Node, callee: Routine | str) -> list[Site]:
        """The places in one statement that wait for the same thing, in order."""
        return [site for site in code.sites_in[statement] if self.leads_to(site, callee)]


@lru_cache(maxsize=4)
def directory_of(program: Program) -> Directory:
    return Directory(program)


def local_names(live: Sequence[Local], enclosing: Sequence[Item]) -> list[str]:
    """Each local's name, marked with the depth of its block, so that hiding cannot confuse."""
    starts = [item.node.span.start for item in enclosing if item.node]
    depths = (bisect_right(starts, local.span.start) for local in live)
    marked = (
        f"{local}@{depth}" if depth and local.name.isidentifier() else local.name
        for local, depth in zip(live, depths, strict=True)
    )
    return list(numbered(marked))


def _start(routine: Routine) -> int:
    return (routine.formula or routine.body[0]).span.start


def _routine_name(routine: Routine) -> str:
    owner = f"{routine.owner}." if routine.owner and routine.role not in ("body", "title") else ""
    role = "" if routine.role in ("body", "procedure", "part", "def") else f" {routine.role}"
    return f"{routine.package.name}.{owner}{routine.name}{role}"
