"""Writes a routine's code, starting a new block wherever it may have to wait.

Branches and loops stay Python's own unless something inside them started a new block. Only
then are they turned into jumps.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from wutherwyld import limits
from wutherwyld.check.symbols import Local, Routine, Thing
from wutherwyld.check.types import INT, Type
from wutherwyld.runtime.compiler import python as py
from wutherwyld.runtime.frames import DEPTH, Site, Value
from wutherwyld.runtime.places import ORIGIN
from wutherwyld.syntax import nodes

if TYPE_CHECKING:
    from wutherwyld.runtime.code import Code

_Located = TypeVar("_Located", ast.expr, ast.stmt)
Writer = Callable[[], None]

# The names of the locals that no story writes. A save knows them by these.
HELD, LOOP_ITEMS, LOOP_PLACE = "(held)", "(loop)", "(place)"
# With no more blocks than this, jumps forward are calls: they cannot nest deeply.
_FEW_BLOCKS = 40


@dataclass(eq=False)
class Label:
    """A block, which may not be written yet."""

    name: str
    live: tuple[Local, ...]
    body: list[ast.stmt] = field(default_factory=list)
    jumps: list[ast.Return] = field(default_factory=list)


class Blocks:
    def __init__(self, code: Code, routine: Routine) -> None:
        self.code, self.program, self.routine = code, code.program, routine
        self.stacked = routine.formula is None and code.is_stacked(routine)
        self.live: list[Local] = list(routine.locals_in)
        self.statement: nodes.Node | None = None
        self.namespace: dict[str, Any] = {}
        self.late: list[Callable[[], None]] = []  # run once the blocks exist as functions
        self._spans = [routine.span]
        self._names: dict[object, str] = {}
        self._labels: list[Label] = []
        self._sites: list[tuple[Label, nodes.Node, nodes.Node]] = []
        self._breaks: list[list[tuple[list[ast.stmt], int]]] = []
        self._going_back: list[ast.stmt] = []
        self._after_last_wait: list[ast.stmt] | None = None
        self.block = self.label()
        self.out = self.block.body
        # In one thing's own routine `self` is that thing, and need not be handed on.
        self._fixed_self = routine.self_ if isinstance(routine.owner, Thing) else None
        self.live = [local for local in self.live if local is not self._fixed_self]

    # Names and places

    def name_of(self, local: Local) -> str:
        return self._names.setdefault(local, f"v{len(self._names)}")

    def local(self, local: Local) -> ast.expr:
        if local is self._fixed_self:
            return self.constant(self.routine.owner)
        return py.name(self.name_of(local))

    def constant(self, value: Value) -> ast.expr:
        if value is None or isinstance(value, int | str):
            return py.literal(value)
        name = self._names.setdefault(id(value), f"c{len(self._names)}")
        self.namespace[name] = value
        return py.name(name)

    def at(self, node: nodes.Node, built: _Located) -> _Located:
        """Say which node a fault in this code is to be blamed on."""
        self._spans.append(node.span)
        built.lineno = built.end_lineno = len(self._spans)
        return built

    def use(self, node: nodes.Node, helper: Callable[..., Any], *arguments: ast.expr) -> ast.expr:
        return self.at(node, py.call(self.constant(helper), *arguments))

    def method(self, node: nodes.Node, name: str, *arguments: ast.expr) -> ast.expr:
        return self.at(node, py.call(py.machine(name), *arguments))

    @property
    def depth(self) -> ast.expr:
        return py.subscript(py.name("k"), py.literal(DEPTH)) if self.stacked else py.name("d")

    def hidden(self, name: str, type_: Type) -> Local:
        local = Local(name, self.routine.span, self.routine.package)
        local.type = type_
        return local

    def bind(self, local: Local, value: ast.expr) -> ast.expr:
        """Set a local that lives on through any wait, until its scope closes."""
        self.out.append(py.assign(self.name_of(local), value))
        self.live.append(local)
        return self.local(local)

    def unused_name(self) -> str:
        return self._names.setdefault(object(), f"t{len(self._names)}")

    def scratch(self, value: ast.expr) -> ast.expr:
        """Work a value out now, for use before the next wait."""
        name = self.unused_name()
        self.out.append(py.assign(name, value))
        return py.name(name)

    def settled(self, value: ast.expr) -> ast.expr:
        """As `scratch`, unless there is nothing to work out."""
        return value if py.is_plain(value) else self.scratch(value)

    @contextmanager
    def scope(self) -> Iterator[None]:
        count = len(self.live)
        yield
        del self.live[count:]

    def do(self, value: ast.expr) -> None:
        self.out.append(ast.Expr(value))

    def trace(self, reached: object) -> None:
        if self.code.reached is not None:
            self.do(py.call(self.constant(self.code.reached.add), self.constant(reached)))

    def check_steps(self, node: nodes.Node) -> None:
        overrun = ast.Expr(self.method(node, "overrun"))
        self.out.append(ast.If(py.overspent(), [overrun], []))

    # Blocks

    def label(self, *more: Local) -> Label:
        self._labels.append(Label(f"block{len(self._labels)}", (*self.live, *more)))
        return self._labels[-1]

    def begin(self, label: Label) -> None:
        self.block, self.out, self.live = label, label.body, list(label.live)

    def step(self, label: Label) -> ast.expr:
        return py.tuple_of([py.name(label.name), py.name("k"), self.locals(label.live)])

    def called(self, label: Label) -> ast.expr:
        """A block run at once, which saves a bounce on the trampoline."""
        return py.call(py.name(label.name), py.machine(), py.name("k"), self.locals(label.live))

    def locals(self, locals_: Sequence[Local]) -> ast.expr:
        return py.tuple_of(map(self.local, locals_))

    def jump(self, label: Label) -> ast.stmt:
        label.jumps.append(ast.Return(self.step(label)))
        return label.jumps[-1]

    def site(self, label: Label, node: nodes.Node) -> None:
        self._sites.append((label, self.statement or node, node))

    def wait(self, node: nodes.Node, method: str, *arguments: ast.expr) -> None:
        """Hand over to the machine, and carry on in a new block when it comes back."""
        after = self.label()
        self.out.append(ast.Return(self.method(node, method, self.step(after), *arguments)))
        self._after_last_wait = after.body
        self.site(after, node)
        self.begin(after)

    # Branches and loops

    def aside(self, write: Writer) -> tuple[list[ast.stmt], list[ast.stmt]]:
        """Write some code apart: the list it starts in, and the list it ends in."""
        block, out, live = self.block, self.out, list(self.live)
        start = self.out = []
        write()
        end, self.block, self.out, self.live = self.out, block, out, live
        return start, end

    def branch(
        self, cases: Sequence[tuple[ast.expr | None, Writer]], result: Local | None = None
    ) -> None:
        """Run the first case whose test holds. `result` is a local that every case sets."""
        written = [self.aside(write) for _, write in cases]
        if split := any(start is not end for start, end in written):
            join = self.label(*filter(None, [result]))
        for _, end in written:
            end.append(self.jump(join) if split else ast.Pass())
        self.out += py.first_of([(c[0], w[0]) for c, w in zip(cases, written, strict=True)])
        if split:
            if cases[-1][0] is not None:
                self.out.append(self.jump(join))
            self.begin(join)
        elif result:
            self.live.append(result)

    def stop_unless(self, test: ast.expr) -> None:
        """Leave the innermost loop unless the test holds."""
        self.branch([(py.negated(test), self.break_)])

    def break_(self) -> None:
        self._breaks[-1].append((self.out, len(self.out)))
        self.out.append(ast.Break())

    def loop(self, write: Writer) -> None:
        """Repeat some code until it breaks."""
        start, end, breaks = self._loop_body(write)
        if start is end and not self._too_many_loops():
            self.out.append(ast.While(py.literal(True), start, []))
        else:
            self._loop_by_jumps(start, end, breaks, self.label())

    def each(self, item: Local, items: ast.expr, type_: Type, write: Writer) -> None:
        """Run some code for each item of a list."""
        outer = list(self.live)
        kept, place = self.hidden(LOOP_ITEMS, type_), self.hidden(LOOP_PLACE, INT)
        self.live += (kept, place, item)
        start, end, breaks = self._loop_body(write)
        self.live = outer
        if start is end and not self._too_many_loops():
            self.out.append(ast.For(py.target(self.name_of(item)), items, start, []))
            return
        after = self.label()
        self.bind(kept, items)
        self.bind(place, py.literal(0))
        done = py.compare(
            self.local(place), ast.Eq(), py.call(self.constant(len), self.local(kept))
        )
        head = [
            ast.If(done, [self.jump(after)], []),
            py.assign(self.name_of(item), py.subscript(self.local(kept), self.local(place))),
            py.assign(self.name_of(place), py.plus(self.local(place), py.literal(1))),
        ]
        self._loop_by_jumps(start, end, breaks, after, head)

    def _loop_body(
        self, write: Writer
    ) -> tuple[list[ast.stmt], list[ast.stmt], list[tuple[list[ast.stmt], int]]]:
        self._breaks.append([])
        start, end = self.aside(write)
        return start, end, self._breaks.pop()

    def _too_many_loops(self) -> bool:
        return self.stacked and len(self._breaks) >= limits.LOOPS

    def _loop_by_jumps(
        self,
        start: list[ast.stmt],
        end: list[ast.stmt],
        breaks: list[tuple[list[ast.stmt], int]],
        after: Label,
        head: Sequence[ast.stmt] = (),
    ) -> None:
        top = self.label()
        for statements, place in breaks:
            statements[place] = self.jump(after)
        end.append(self.jump(top))
        if end is not self._after_last_wait:  # that block starts from the trampoline, so may call
            self._going_back.append(end[-1])
        top.body += (*head, *start)
        self.out.append(self.jump(top))
        self.begin(after)

    def _function(self, label: Label) -> ast.stmt:
        names = [*map(self.name_of, label.live)]
        if not self.stacked:
            return py.function(label.name, ["m", "d", *names], label.body)
        unpacked = [py.unpack(names, py.name("live"))] if names else []
        return py.function(label.name, ["m", "k", "live"], [*unpacked, *label.body])

    def finish(self) -> Callable[..., Value]:
        """Compile what has been written, and give the routine's first block."""
        for label in reversed(self._labels):
            # A jump to a block that only returns something may as well return it.
            if len(label.body) == 1 and isinstance(only := label.body[0], ast.Return):
                for jump in label.jumps:
                    jump.value = only.value
            elif len(self._labels) <= _FEW_BLOCKS:
                for jump in label.jumps:
                    if jump not in self._going_back:
                        jump.value = self.called(label)
        module = ast.fix_missing_locations(ast.Module([*map(self._function, self._labels)], []))
        self.namespace |= {ORIGIN: (self.routine, self._spans), "__builtins__": {}}
        exec(compile(module, "<story>", "exec"), self.namespace)
        for label, statement, node in self._sites:
            block = self.namespace[label.name]
            site = Site(self.routine, statement, node, label.live, block)
            self.code.sites[block] = site
            self.code.sites_in[statement].append(site)
        for complete in self.late:
            complete()
        first: Callable[..., Value] = self.namespace[self._labels[0].name]
        return first
