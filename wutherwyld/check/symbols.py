"""What names stand for, and the types of values.

The two are defined together because kinds, things and enums are both. Symbols compare by identity.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum as _Enum
from pathlib import Path
from typing import Literal

from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.project.files import Home
from wutherwyld.syntax import nodes

# The key of a thing's body among its members; no name can be spelt this way.
BODY = ":body"
# Ends the key of an option's name, likewise.
PICKS = " (picks)"


class Package:
    """One story's files, and the names that they share."""

    def __init__(self, name: str, home: Home | None) -> None:
        self.name = name  # unique in a program, so that saves can qualify names with it
        self.home = home
        self.files: list[nodes.File] = []
        self.paths: dict[Source, Path] = {}
        self.symbols_in: dict[Source, list[Symbol]] = defaultdict(list)  # all but locals
        self.uses: list[Package] = []
        self.sees = {self}  # itself, and all that it uses, directly or not
        self.own: dict[str, Symbol] = {}
        self.inherited: dict[str, Symbol] = {}
        self.panels: dict[str, Routine] = {}
        # By their procedure or variable, or None for `anytime`, and their key.
        # Those of a thing are among its members.
        self.option_names: dict[tuple[Member | None, str], OptionName] = {}
        self.story: Thing | None = None

    def declarations(self) -> Iterator[nodes.Node]:
        for file in self.files:
            yield from file.declarations

    def is_for_tests(self, source: Source) -> bool:
        """Whether this is a file of its `tests` folder."""
        path = self.paths.get(source)
        return bool(self.home and path and self.home.is_for_tests(path))

    def find(self, name: str) -> Symbol | None:
        return self.own.get(name) or self.inherited.get(name)

    def names(self, *sorts: type[Symbol]) -> Iterator[str]:
        """The names that it can see, of some sorts."""
        for name, symbol in (self.inherited | self.own).items():
            if isinstance(symbol, sorts):
                yield name

    def key(self, member: str) -> str:
        """A field's or a part's key: private ones of different stories never collide."""
        return f"{self.name}.{member}" if member.startswith("_") else member


class Symbol:
    noun = "name"

    def __init__(self, name: str, span: SourceRange, package: Package) -> None:
        self.name, self.span, self.package = name, span, package
        # The first declaration, whose type this one keeps. Members that replace it are a family.
        self.origin: Symbol = self
        if not isinstance(self, Local):
            package.symbols_in[span.source].append(self)

    def __repr__(self) -> str:
        return f"<{self.noun} {self.name}>"

    def __str__(self) -> str:
        return self.name


class Builtin(Symbol):
    noun = "built-in"


class Local(Symbol):
    """A `let`, a loop's item, a parameter or `self`."""

    noun = "local"
    type: Type | None = None  # None until a parameter's default has shown it
    default: Routine | None = None


class Enum(Symbol):
    noun = "enum"
    members: tuple[EnumMember, ...] = ()


class EnumMember(Symbol):
    noun = "enum member"
    enum: Enum
    rank: int


class Shape(Symbol):
    """A kind or a thing: what has fields and parts."""

    def __init__(self, name: str, span: SourceRange, package: Package) -> None:
        super().__init__(name, span, package)
        self.parent: Kind | None = None
        self.members: dict[str, Member] = {}
        # Its kind is unknown, which is reported once; no more errors are reported about it.
        self.damaged = False

    def lineage(self) -> Iterator[Shape]:
        shape: Shape | None = self
        while shape is not None:
            yield shape
            shape = shape.parent

    def find(self, key: str) -> Member | None:
        shape: Shape | None = self
        while shape is not None and key not in shape.members:
            shape = shape.parent
        return None if shape is None else shape.members[key]

    def field(self, name: str, package: Package) -> Member | None:
        """The field or part that a story means by a name."""
        return self.find(package.key(name))

    def fields(self, package: Package) -> list[Member]:
        """Each field and part that a story can name."""
        members = self.all_members().values()
        return [m for m in members if self.field(m.name, package) is m]

    def all_members(self) -> dict[str, Member]:
        found: dict[str, Member] = {}
        for shape in reversed(list(self.lineage())):
            found.update(shape.members)
        return found

    def is_a(self, other: Shape) -> bool:
        shape: Shape | None = self
        while shape is not None and shape is not other:
            shape = shape.parent
        return shape is other


class Kind(Shape):
    noun = "kind"
    of_copies = False  # made to hold the block that some copies share


class Thing(Shape):
    noun = "thing"
    title: Routine | None = None


class Copies(Symbol):
    """The name of things declared with `copies`, which stands for the list of them."""

    noun = "list of copies"
    kind: Kind
    things: tuple[Thing, ...] = ()


class Table(Symbol):
    noun = "table"

    def __init__(self, name: str, span: SourceRange, package: Package) -> None:
        super().__init__(name, span, package)
        self.kind: Kind | Basic | None = None  # what it holds: things of a kind, text or int
        self.title: Routine | None = None
        # The row rolled is the bonus, plus each of the dice times its multiplier.
        self.dice: list[tuple[int, nodes.Dice]] = []
        self.bonus = 0
        self.rows: Sequence[int] = ()  # that the die can show, in order
        self.entries: list[tuple[range, Thing]] = []
        self.formulas: list[tuple[range, Routine]] = []  # in a table of text or int


class Member(Symbol):
    """A variable or a routine, at the top of a story or in a kind or a thing."""

    origin: Member

    def __init__(self, name: str, span: SourceRange, package: Package, owner: Shape | None) -> None:
        super().__init__(name, span, package)
        self.owner = owner
        self.key = package.key(name)


Role = Literal[
    "def", "initial", "default", "title", "spendable", "price_note", "always", "value", "row",
    "procedure", "part", "body", "change", "anytime", "panel", "test",
]  # fmt: skip


class Routine(Member):
    """Anything that runs: a formula (`formula`) or a block of statements (`body`)."""

    def __init__(
        self, role: Role, name: str, span: SourceRange, package: Package, owner: Shape | None = None
    ) -> None:
        super().__init__(name, span, package, owner)
        self.role = role
        self.noun = role
        self.formula: nodes.Expression | None = None
        self.body: nodes.Body = []
        self.parameters: list[Local] = []
        self.result: Type | None = None  # None until inferred; VOID if it returns nothing
        self.amendment: Routine | None = None
        self.in_amend = False
        self.replaces: Routine | None = None  # what `original` runs, in an `amend`
        self.self_: Local | None = None
        if owner is not None:
            self.self_ = Local("self", span, package)
            self.self_.type = owner
        self.forget_checking()

    def forget_checking(self) -> None:
        self.locals: list[Local] = []  # those that its code declares
        # Filled by the checker: may it wait for the player by itself, and whose families
        # does it call? Assigning to a variable counts as calling its `on change`.
        self.pauses = False
        self.calls: set[Member] = set()

    @property
    def final(self) -> Routine:
        """What runs when this is called, after every `amend`."""
        routine = self
        while routine.amendment is not None:
            routine = routine.amendment
        return routine

    @property
    def code(self) -> list[nodes.Node]:
        """Its formula, or else its statements."""
        return [self.formula] if self.formula else [*self.body]

    def walk(self) -> Iterator[nodes.Node]:
        for top in self.code:
            yield from top.walk()

    @property
    def locals_in(self) -> list[Local]:
        """The locals that a call fills."""
        return [self.self_, *self.parameters] if self.self_ else self.parameters

    @property
    def label(self) -> str:
        """How a chain of calls names it."""
        name = f"on change of {self.name}" if self.role == "change" else self.name
        if self.role in ("panel", "test"):
            return f'{self.role} "{name}"'
        if self.owner is None or self.role in ("body", "title"):
            return name
        return f"{self.owner.name}.{name}" if self.role != "change" else name


class Variable(Member):
    """A `var` at the top of a story, or a stored field."""

    noun = "variable"
    initial: Routine
    title: Routine | None = None
    spendable: Routine | None = None
    price_note: Routine | None = None
    on_change: Routine | None = None

    @property
    def final(self) -> Routine:
        """What gives it its first value, after every `amend`."""
        return self.initial.final


class OptionName(Variable):
    """The name in `[as NAME]`: a count of picks, which only `picked` can read."""

    noun = "option"
    holder: Shape | Member | None = None  # the thing, kind, procedure or variable that it is in

    @property
    def reading(self) -> str:
        """How it is read from outside its holder, for a hint."""
        if isinstance(self.holder, Kind):
            return f"picked({f'{self.holder}[1]' if self.holder.of_copies else 'THING'}.{self})"
        return f"picked({self.holder}.{self})" if self.holder else f"picked({self})"


class Basic(_Enum):
    INT = "int"
    BOOL = "bool"
    TEXT = "text"
    NONE = "none"
    EMPTY = "nothing"  # the item of []
    VOID = "no value"
    UNKNOWN = "unknown"  # of something already reported; it fits everything

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True, slots=True)
class ListType:
    item: Type

    def __str__(self) -> str:
        return f"list of {self.item}"


@dataclass(frozen=True, slots=True)
class TableType:
    kind: Kind | Basic

    def __str__(self) -> str:
        return f"table of {self.kind}"


# A thing is a type too, so that the fields it adds can be reached through its name.
Type = Basic | ListType | TableType | Enum | Shape
