"""Gives each declaration of a program its index in the compiled story.

The numbers depend only on the source, so code compiled later fits a story compiled earlier.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from wutherwyld.check.anytime import without_anytime
from wutherwyld.check.graphs import reachable
from wutherwyld.check.program import Media, Program
from wutherwyld.check.symbols import (
    Enum,
    Kind,
    Member,
    Routine,
    Shape,
    Thing,
    Variable,
)
from wutherwyld.check.types import BOOL, INT, TEXT, ListType, TableType, Type
from wutherwyld.compiled import story as compiled
from wutherwyld.compiler.pool_reads import PoolReads
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax import nodes

_Numbered = TypeVar("_Numbered")
_BASIC: dict[Type, compiled.Type] = {INT: "int", BOOL: "bool", TEXT: "text"}


def _numbered(items: Iterable[_Numbered]) -> dict[_Numbered, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items))}


class Numbering:
    def __init__(self, program: Program) -> None:
        self.program = program
        declared = [symbol for package in program.packages for symbol in package.own.values()]
        self.packages = _numbered(program.packages)
        self.sources = _numbered(sources_in(program))
        self.things = _numbered(program.things)
        # Copies of a thing share a kind that has no name of its own.
        self.kinds = _numbered(
            [symbol for symbol in declared if isinstance(symbol, Kind)]
            + [thing.parent for thing in program.things if thing.parent]
        )
        self.enums = _numbered(symbol for symbol in declared if isinstance(symbol, Enum))
        self.members = _numbered(member for enum in self.enums for member in enum.members)
        self.tables = _numbered(program.tables)
        self.variables = _numbered(program.variables)
        # Tests come last, so that leaving them out changes no other number.
        self.routines = _numbered(sorted(program.routines, key=lambda r: r.role == "test"))

        self.cells: list[tuple[Variable, Thing | None]] = [
            (variable, None)
            for variable in program.variables
            if variable.owner is None and variable.origin is variable
        ]
        for thing in program.things:
            members = thing.all_members().values()
            self.cells += [(member, thing) for member in members if isinstance(member, Variable)]
        self._slots = _numbered((thing, v.key if thing else v) for v, thing in self.cells)

        self.media = _numbered(media.path for media in media_in(program))

        self.handled = {variable.origin for variable in program.variables if variable.on_change}
        self.titled = {variable.origin for variable in program.variables if variable.title}
        self.families = _numbered(_families_that_wait(program))
        self._things_of: dict[Shape, list[Thing]] = {}

    @cached_property
    def pools(self) -> PoolReads:
        return PoolReads(self.program)

    @cached_property
    def without_anytime(self) -> set[Routine]:
        return without_anytime(self.program)

    def slot(self, variable: Variable, thing: Thing | None = None) -> int:
        return self._slots[thing, variable.key if thing else variable]

    def routine(self, routine: Routine) -> int:
        """The routine that runs when this one is called."""
        return self.routines[routine.final]

    def may_wait(self, member: Member) -> bool:
        """Whether calling this routine, or assigning to this variable, may wait for the player."""
        return member.origin in self.families

    def things_of(self, kind: Kind) -> list[Thing]:
        if kind not in self._things_of:
            self._things_of[kind] = [thing for thing in self.things if thing.is_a(kind)]
        return self._things_of[kind]

    def place(self, span: SourceRange) -> compiled.SourcePlace:
        return self.sources.get(span.source, -1), span.start, span.end

    def type(self, type_: Type | None) -> compiled.Type:
        match type_:
            case ListType(item):
                return "list", self.type(item)
            case TableType(kind):
                return "table", self.type(kind)
            case Enum():
                return "enum", self.enums[type_]
            case Kind():
                return "kind", self.kinds[type_]
            case Thing():
                return "thing", self.things[type_]
        return _BASIC.get(type_, "any") if type_ else "any"


def sources_in(program: Program) -> list[Source]:
    """Each file in the order of their numbers. A translation's are last, and in no package."""
    sources = [file.source for package in program.packages for file in package.files]
    return [*sources, *program.translation.paths] if program.translation else sources


def media_in(program: Program) -> list[Media]:
    """Each picture and sound once, in the order of their numbers."""
    found = filter(None, [*program.media.values(), program.title_page.cover])
    used = sorted(found, key=lambda media: (media.package.name, media.name))
    return list({media.path: media for media in used}.values())


def is_empty(member: Member | None) -> bool:
    """Whether running this part, if there is one, would do nothing."""
    return not isinstance(member, Routine) or all(isinstance(s, nodes.Pass) for s in member.body)


def _families_that_wait(program: Program) -> list[Member]:
    """The families of routines that run on the machine's own stack, as they are declared.

    Those are all that may wait for the player, by themselves or through a call; and those
    that return an enum, so that the odds can see them begin and end. Saves depend on this
    choice: a line holds more values while it waits, if more of its calls may wait.
    """
    callers: dict[Member, list[Member]] = defaultdict(list)
    pending = [program.builtin_kind("thing").members[stage] for stage in ("enter", "exit")]
    for routine in program.routines:
        if routine.formula is None and routine.role != "test":
            if routine.pauses or routine.role == "body" or isinstance(routine.result, Enum):
                pending.append(routine.origin)
            for callee in routine.calls:
                callers[callee].append(routine.origin)
    families = set(reachable(pending, callers.__getitem__, set()))
    return [routine.origin for routine in program.routines if routine.origin in families]
