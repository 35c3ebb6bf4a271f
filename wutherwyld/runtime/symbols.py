"""A compiled story's declarations as objects.

Things, enum members and tables are also the values that a game holds. All compare by identity.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from wutherwyld.compiled import story as compiled
from wutherwyld.diagnostics.source import SourceRange

_Key = TypeVar("_Key")
_Found = TypeVar("_Found")

# A story's values: int, bool, str, None, Thing, EnumMember, Table, or a tuple of them.
# The checker has typed them, in a way that Python's types cannot follow.
Value = Any


class Lookup(dict[_Key, _Found]):
    """A table that fills itself, so that a hit costs generated code one subscript."""

    def __init__(self, find: Callable[[_Key], _Found]) -> None:
        self.find = find

    def __missing__(self, key: _Key) -> _Found:
        found = self[key] = self.find(key)
        return found


@dataclass(eq=False, repr=False)
class Routine:
    number: int  # -1 for a snippet
    declared: compiled.Routine
    span: SourceRange

    @property
    def label(self) -> str:
        return self.declared["label"]

    @property
    def role(self) -> compiled.Role:
        return self.declared["role"]

    @property
    def has_self(self) -> bool:
        return any(parameter["name"] == "self" for parameter in self.declared["parameters"][:1])

    @property
    def may_wait(self) -> bool:
        return "family" in self.declared

    def __repr__(self) -> str:
        return f"<routine {self.declared['name']}>"


@dataclass(eq=False, repr=False)
class Symbol:
    name: str
    package: str

    @property
    def qualified(self) -> str:
        """Its name in a save."""
        return f"{self.package}.{self.name}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def __str__(self) -> str:
        return self.name


@dataclass(eq=False, repr=False)
class Shape(Symbol):
    """A kind or a thing: what has fields and parts."""

    members: dict[str, Routine | None]  # its own, by key; None for a stored field
    parent: Shape | None = None

    def lineage(self) -> Iterator[Shape]:
        shape: Shape | None = self
        while shape is not None:
            yield shape
            shape = shape.parent

    def is_a(self, other: Shape) -> bool:
        return other in self.lineage()

    def routine(self, key: str) -> Routine | None:
        """Its formula or part with this key, whether its own or inherited."""
        return next((s.members[key] for s in self.lineage() if key in s.members), None)


@dataclass(eq=False, repr=False, kw_only=True)
class Thing(Shape):
    number: int
    span: SourceRange
    title: Routine | None
    fields: dict[str, Cell] = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class EnumMember(Symbol):
    number: int  # members of one enum are numbered in their declared order

    def __lt__(self, other: EnumMember) -> bool:
        return self.number < other.number

    def __le__(self, other: EnumMember) -> bool:
        return self.number <= other.number


@dataclass(eq=False, repr=False)
class Table(Symbol):
    title: Routine | None
    declared: compiled.Table
    entries: list[tuple[int, int, Thing | Routine]]

    @cached_property
    def one_die(self) -> int:
        """Its sides, if it is rolled with one plain die; else 0."""
        match self.declared["dice"], self.declared["bonus"]:
            case [(1, 1, int(sides), 0)], 0:
                return sides
        return 0

    @cached_property
    def contents(self) -> tuple[Thing | Routine, ...]:
        return tuple(dict.fromkeys(content for _, _, content in self.entries))

    @cached_property
    def in_row(self) -> Lookup[int, tuple[Thing | Routine, ...]]:
        ranges = [entry for entry in self.entries if entry[0] < entry[1]]
        single: dict[int, list[Thing | Routine]] = defaultdict(list)
        for low, high, content in self.entries:
            if low == high:
                single[low].append(content)

        def find(row: int) -> tuple[Thing | Routine, ...]:
            wide = (content for low, high, content in ranges if low <= row <= high)
            return tuple(sorted({*single[row], *wide}, key=lambda content: content.number))

        return Lookup(find)


@dataclass(eq=False, repr=False)
class Variable(Symbol):
    """A `var`, or a stored field as some kind or thing declares it."""

    key: str
    type: compiled.Type
    assigned: bool
    initial: Routine
    title: Routine | None
    spendable: Routine | None
    price_note: Routine | None
    on_change: Routine | None

    @cached_property
    def counts_picks(self) -> bool:
        """Whether it is no `var`, but the count of an option that has a name."""
        return self.key.endswith(compiled.PICKS)


class Media(NamedTuple):
    kind: Literal["picture", "sound"]
    name: str  # the same on any machine
    path: str


class Cell(NamedTuple):
    """One place in a game's state: a variable, or one thing's field."""

    slot: int
    variable: Variable
    thing: Thing | None

    @property
    def owner(self) -> tuple[Thing, ...]:
        """The `self` argument of its variable's routines, if they take one."""
        return (self.thing,) if self.thing else ()

    def __str__(self) -> str:
        return f"{self.thing}.{self.variable}" if self.thing else self.variable.name
