"""Writes a routine's instructions, starting a new block wherever it may have to wait.

Branches and loops stay nested unless something inside them started a new block. Only then are
they turned into jumps.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from wutherwyld.check.builtins import Trait
from wutherwyld.check.symbols import Local, Member, Routine, Symbol, Thing
from wutherwyld.check.types import INT, Type
from wutherwyld.compiled.instructions import (
    Expression,
    Operation,
    Statement,
    TestOperation,
    Transfer,
)
from wutherwyld.compiled.story import LOOP_ITEMS, LOOP_PLACE, BlockCode, Option, SourcePlace
from wutherwyld.compiler.constants import Constants
from wutherwyld.compiler.numbering import Numbering
from wutherwyld.compiler.outlines import Outline, own_nodes
from wutherwyld.diagnostics import limits
from wutherwyld.syntax import nodes

Writer = Callable[[], None]
Statements = list[Statement]
Position = tuple[Statements, int]
Awaited = Literal["menu", "play"] | Member | None

DEPTH: Expression = ("depth",)
NONE: Expression = ("constant", None)
# With no more blocks than this, jumps forward are direct: they cannot nest deeply.
_FEW_BLOCKS = 40


@dataclass(eq=False)
class Block:
    number: int
    live: tuple[Local, ...]
    statements: Statements = field(default_factory=list)


class Wait(NamedTuple):
    """A block that play can be waiting to run."""

    block: Block
    item: nodes.Node  # of the outline
    node: nodes.Node  # the menu, or what is being called
    awaited: Awaited


def is_plain(value: Expression) -> bool:
    """Whether there is nothing to work out."""
    return value[0] in ("constant", "local")


class BlockWriter:
    def __init__(self, numbering: Numbering, routine: Routine) -> None:
        self.numbering, self.program, self.routine = numbering, numbering.program, routine
        self.may_wait = routine.formula is None and numbering.may_wait(routine)
        self.constants, self.outline = Constants(numbering), Outline(routine)
        self.places: dict[SourcePlace, int] = {numbering.place(routine.span): 0}
        self.waits: list[Wait] = []
        self.options: list[Option] = []
        self.has_vary = False
        self.item: nodes.Node | None = None  # of the outline, being written
        self.live: list[Local] = list(routine.locals_in)
        self._locals: dict[object, int] = {local: n for n, local in enumerate(self.live)}
        self._blocks: list[Block] = []
        self._breaks: list[list[Position]] = []
        self._forward_jumps: list[Position] = []
        self._after_last_wait: Statements | None = None
        self.block = self.new_block()
        self.out = self.block.statements
        # In one thing's own routine `self` is that thing, and need not be handed on.
        self.fixed_self = routine.self_ if isinstance(routine.owner, Thing) else None
        self.live = [local for local in self.live if local is not self.fixed_self]

    # Locals, constants and places

    def number(self, local: Local) -> int:
        return self._locals.setdefault(local, len(self._locals))

    def local(self, local: Local) -> Expression:
        if local is self.fixed_self and self.routine.owner:
            return self.symbol(self.routine.owner)
        return "local", self.number(local)

    def symbol(self, symbol: Symbol) -> Expression:
        return "constant", self.constants.symbol(symbol)

    def place(self, node: nodes.Node) -> int:
        return self.places.setdefault(self.numbering.place(node.span), len(self.places))

    @cached_property
    def varies(self) -> dict[nodes.Node, tuple[int, int]]:
        """Each `vary` and `stages`: its item in the outline, and its number there from 1."""
        found: dict[nodes.Node, tuple[int, int]] = {}
        for item, index in self.outline.items.items():
            varies = [n for n in own_nodes(item) if self.program.calls(n, Trait.TAKES_TURNS)]
            found.update((call, (index, number)) for number, call in enumerate(varies, 1))
        return found

    def operation(
        self, node: nodes.Node, name: Operation | TestOperation, *arguments: Expression
    ) -> Expression:
        return "operation", self.place(node), name, arguments

    def hidden(self, name: str, type_: Type) -> Local:
        local = Local(name, self.routine.span, self.routine.package)
        local.type = type_
        return local

    def set(self, local: Local, value: Expression) -> None:
        self.out.append(("set", self.number(local), value))

    def bind(self, local: Local, value: Expression) -> Expression:
        """Set a local that lives on through any wait, until its scope closes."""
        self.set(local, value)
        self.live.append(local)
        return self.local(local)

    def temporary(self, value: Expression) -> Expression:
        """Work a value out now, for use before the next wait."""
        number = self._locals[object()] = len(self._locals)
        self.out.append(("set", number, value))
        return "local", number

    def worked_out(self, value: Expression) -> Expression:
        """As `temporary`, unless there is nothing to work out."""
        return value if is_plain(value) else self.temporary(value)

    @contextmanager
    def scope(self) -> Iterator[None]:
        count = len(self.live)
        yield
        del self.live[count:]

    def do(self, value: Expression) -> None:
        self.out.append(("do", value))

    def reach(self, item: nodes.Node) -> None:
        self.out.append(("reach", self.outline.items[item]))

    # Blocks

    def new_block(self, *more: Local) -> Block:
        self._blocks.append(Block(len(self._blocks), (*self.live, *more)))
        return self._blocks[-1]

    def begin(self, block: Block) -> None:
        self.block, self.out, self.live = block, block.statements, list(block.live)

    def jump(self, block: Block, statements: Statements) -> None:
        self._forward_jumps.append((statements, len(statements)))
        statements.append(("jump", block.number, "trampoline"))

    def waits_at(self, block: Block, node: nodes.Node, awaited: Awaited) -> None:
        self.waits.append(Wait(block, self.item or node, node, awaited))

    def wait(
        self, node: nodes.Node, transfer: Transfer, awaited: Awaited, *arguments: Expression
    ) -> None:
        """Hand over to the machine, and carry on in a new block when it comes back."""
        after = self.new_block()
        self.out.append(("wait", self.place(node), transfer, after.number, arguments))
        self._after_last_wait = after.statements
        self.waits_at(after, node, awaited)
        self.begin(after)

    def finished_blocks(self) -> list[BlockCode]:
        if len(self._blocks) <= _FEW_BLOCKS:
            for statements, index in self._forward_jumps:
                jump = statements[index]
                assert jump[0] == "jump"
                statements[index] = ("jump", jump[1], "direct")
        return [
            {"locals": [*map(self.number, block.live)], "statements": block.statements}
            for block in self._blocks
        ]

    # Branches and loops

    def aside(self, write: Writer) -> tuple[Statements, Statements]:
        """Write some code apart. Gives the list that it starts in, and the one that it ends in."""
        block, out, live = self.block, self.out, list(self.live)
        start = self.out = []
        write()
        end, self.block, self.out, self.live = self.out, block, out, live
        return start, end

    def branch(
        self, cases: Sequence[tuple[Expression | None, Writer]], result: Local | None = None
    ) -> None:
        """Run the first case whose test holds. `result` is a local that every case sets."""
        written = [self.aside(write) for _, write in cases]
        self.out.append(("branch", [(c[0], w[0]) for c, w in zip(cases, written, strict=True)]))
        if any(start is not end for start, end in written):
            join = self.new_block(*filter(None, [result]))
            for _, end in written:
                self.jump(join, end)
            if cases[-1][0] is not None:
                self.jump(join, self.out)
            self.begin(join)
        elif result:
            self.live.append(result)

    def break_(self) -> None:
        self._breaks[-1].append((self.out, len(self.out)))
        self.out.append(("break",))

    def loop(self, write: Writer) -> None:
        """Repeat some code until it breaks."""
        start, end, breaks = self._loop_body(write)
        if start is end and not self._too_many_loops():
            self.out.append(("loop", start))
        else:
            self._loop_by_jumps(start, end, breaks, self.new_block())

    def each(self, item: Local, node: nodes.Expression, items: Expression, write: Writer) -> None:
        """Run some code for each item of a list."""
        outer = list(self.live)
        kept = self.hidden(LOOP_ITEMS, self.program.types[node])
        index = self.hidden(LOOP_PLACE, INT)
        self.live += (kept, index, item)
        start, end, breaks = self._loop_body(write)
        self.live = outer
        if start is end and not self._too_many_loops():
            self.out.append(("each", self.number(item), items, start))
            return
        after = self.new_block()
        items, at = self.bind(kept, items), self.bind(index, ("constant", 0))
        done: Expression = ("compare", "==", "plain", at, self.operation(node, "size", items))
        leave: Statements = []
        self.jump(after, leave)
        head: Statements = [
            ("branch", [(done, leave)]),
            ("set", self.number(item), ("item", items, at)),
            ("set", self.number(index), ("arithmetic", self.place(node), "+", at, ("constant", 1))),
        ]
        self._loop_by_jumps(start, end, breaks, after, head)

    def _loop_body(self, write: Writer) -> tuple[Statements, Statements, list[Position]]:
        self._breaks.append([])
        start, end = self.aside(write)
        return start, end, self._breaks.pop()

    def _too_many_loops(self) -> bool:
        return self.may_wait and len(self._breaks) >= limits.LOOPS

    def _loop_by_jumps(
        self,
        start: Statements,
        end: Statements,
        breaks: list[Position],
        after: Block,
        head: Sequence[Statement] = (),
    ) -> None:
        top = self.new_block()
        for statements, index in breaks:
            statements[index] = ("jump", after.number, "trampoline")
        self._forward_jumps += breaks
        if end is self._after_last_wait:  # that block starts from the trampoline
            self.jump(top, end)
        else:
            end.append(("jump", top.number, "trampoline"))
        top.statements += (*head, ("branch", [(None, start)]))
        self.jump(top, self.out)
        self.begin(after)
