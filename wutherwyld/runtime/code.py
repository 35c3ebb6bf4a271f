"""A checked story made ready to run: its cells, and functions built on first use."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, NoReturn, TypeVar

from wutherwyld import limits
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import (
    Enum,
    EnumMember,
    Member,
    Routine,
    Shape,
    Table,
    Thing,
    Variable,
)
from wutherwyld.runtime.compiler.routines import build
from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.frames import NOT_CONSTANT, STAGES, Block, Site, Value
from wutherwyld.syntax import nodes

_Key = TypeVar("_Key")
_Found = TypeVar("_Found")
Function = Callable[..., Value]
# A stage of a `play` that has something to do: its block, its routine, and where to go on from.
Stage = tuple[Block, Routine, tuple[int]]


class Lookup(dict[_Key, _Found]):
    """A table that fills itself, so that a hit costs built code one subscript."""

    def __init__(self, find: Callable[[_Key], _Found]) -> None:
        self.find = find

    def __missing__(self, key: _Key) -> _Found:
        found = self[key] = self.find(key)
        return found


class Cell(NamedTuple):
    """One place in a game's state: a variable, or one thing's field."""

    slot: int
    variable: Variable
    thing: Thing | None

    def __str__(self) -> str:
        return f"{self.thing}.{self.variable}" if self.thing else self.variable.name


class Rows:
    """The things in a table, by row."""

    def __init__(self, table: Table) -> None:
        self.things = tuple(dict.fromkeys(thing for _, thing in table.entries))
        self._ranges = [(rows, thing) for rows, thing in table.entries if len(rows) > 1]
        self._single: dict[int, list[Thing]] = defaultdict(list)
        for rows, thing in table.entries:
            if len(rows) == 1:
                self._single[rows.start].append(thing)
        self.of = Lookup(self._row)

    def _row(self, number: int) -> tuple[Thing, ...]:
        wide = (thing for rows, thing in self._ranges if number in rows)
        return tuple(sorted({*self._single[number], *wide}, key=lambda thing: thing.order))


class Code:
    def __init__(
        self, program: Program, *, traced: bool = False, also_stacked: Iterable[Routine] = ()
    ) -> None:
        self.program = program
        # When traced: each option, branch, arm, routine and thing that any game has reached.
        self.reached: set[object] | None = set() if traced else None
        self.cells: list[Cell] = []
        self.globals: dict[Variable, Cell] = {}
        self.fields: dict[Thing, dict[str, Cell]] = {}
        self._lay_out()
        self.start: list[Value] = []  # the declared values; see `runtime.initial`

        self.handled = {v.origin for v in program.variables if v.on_change}
        self.titled = {v.origin for v in program.variables if v.title}
        self.stacked = _stacked(program, also_stacked)
        self.always = [routine for routine in program.routines if routine.role == "always"]
        # The lines of text that insert nothing, by the `id` of the one event made for each.
        self.fixed: dict[int, nodes.Node] = {}
        self.longest_fixed = 0
        self.sites: dict[Block, Site] = {}
        self.sites_in: dict[nodes.Node, list[Site]] = defaultdict(list)
        self.functions = Lookup[Routine, Function](
            lambda routine: (
                self.functions[routine.final] if routine.amendment else build(self, routine)
            )
        )
        self.constants = Lookup[Routine, Value](lambda routine: self.constant(routine.formula))
        self.rows = {table: Rows(table) for table in program.tables}
        self.stages = Lookup[Thing, list[Stage | None]](self._stages)
        self.every = Lookup[Shape, tuple[Thing, ...]](
            lambda kind: tuple(thing for thing in program.things if thing.is_a(kind))
        )
        # By a member's key, then by thing.
        self.cell_of = self._by_thing(lambda thing, key: self.fields[thing][key])
        self.slot_of = self._by_thing(lambda thing, key: self.fields[thing][key].slot)
        self.part_of = self._by_thing(lambda thing, key: _unless_empty(thing.find(key)))
        self.function_of = self._by_thing(self._function_of)

    def _lay_out(self) -> None:
        for variable in self.program.variables:
            if variable.owner is None and variable.origin is variable:
                self.globals[variable] = self._cell(variable, None)
        for thing in self.program.things:
            stored = (m for m in thing.all_members().values() if isinstance(m, Variable))
            self.fields[thing] = {field.key: self._cell(field, thing) for field in stored}

    def _cell(self, variable: Variable, thing: Thing | None) -> Cell:
        self.cells.append(Cell(len(self.cells), variable, thing))
        return self.cells[-1]

    def _by_thing(
        self, find: Callable[[Thing, str], _Found]
    ) -> Lookup[str, Lookup[Thing | None, _Found]]:
        def of_key(key: str) -> Lookup[Thing | None, _Found]:
            return Lookup(lambda thing: find(thing, key) if thing else _dot_on_none(key))

        return Lookup(of_key)

    def _stages(self, thing: Thing) -> list[Stage | None]:
        """For each stage and the end, the first from there on that has something to do."""
        stages: list[Stage | None] = [None]
        for place in reversed(range(len(STAGES))):
            routine = _unless_empty(thing.find(STAGES[place]))
            stages.append(
                (self.functions[routine], routine, (place + 1,)) if routine else stages[-1]
            )
        return stages[::-1]

    def _function_of(self, thing: Thing, key: str) -> Function:
        member = thing.find(key)
        if isinstance(member, Routine):
            return self.functions[member]
        slot = self.fields[thing][key].slot  # a var that replaced a def
        return lambda machine, _depth, _thing: machine.values[slot]

    def is_stacked(self, member: Member) -> bool:
        """Whether calling this routine, or assigning to this variable, may wait for the player."""
        return member.origin in self.stacked

    def ends_its_play(self, routine: Routine) -> bool:
        """Whether this is one thing's body, with no `exit` to follow it."""
        owner = routine.owner
        if routine.role == "body" and isinstance(owner, Thing):
            return _unless_empty(owner.find("exit")) is None
        return False

    def constant(self, node: nodes.Expression | None) -> Value:
        """An expression's value if it takes no working out, else NOT_CONSTANT."""
        match node:
            case nodes.Constant():
                return node.value
            case nodes.Text(pieces=[] | [str()]):
                return "".join(map(str, node.pieces))
            case nodes.Name():
                symbol = self.program.meaning[node]
                if isinstance(symbol, Thing | EnumMember | Table):
                    return symbol
            case nodes.ListOf():
                items = tuple(map(self.constant, node.items))
                if NOT_CONSTANT not in items and len(items) <= limits.ITEMS:
                    return items
        return NOT_CONSTANT


def _dot_on_none(key: str) -> NoReturn:
    name = key.rpartition(".")[2]
    raise Fault("none", f"This is `none`, so it has no `{name}`.", "Check `!= none` first.")


def _unless_empty(member: Member | None) -> Routine | None:
    if isinstance(member, Routine) and not all(isinstance(s, nodes.Pass) for s in member.body):
        return member
    return None


def _stacked(program: Program, also: Iterable[Routine]) -> set[Member]:
    """The families of routines that run on the machine's own stack.

    Those are all that may wait for the player, by themselves or through a call; and those
    that return an enum, so that the odds can watch them come and go.
    """
    callers: dict[Member, list[Member]] = defaultdict(list)
    pending = [program.builtin_kind("thing").members[stage] for stage in ("enter", "exit")]
    pending += [routine.origin for routine in also]
    for routine in program.routines:
        if routine.formula is None and routine.role != "test":
            if routine.pauses or routine.role == "body" or isinstance(routine.result, Enum):
                pending.append(routine.origin)
            for callee in routine.calls:
                callers[callee].append(routine.origin)
    stacked: set[Member] = set()
    while pending:
        if (family := pending.pop()) not in stacked:
            stacked.add(family)
            pending += callers[family]
    return stacked
