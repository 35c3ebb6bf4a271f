"""What all nodes share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

from wutherwyld.diagnostics.source import SourceRange

_Class = TypeVar("_Class")


@dataclass_transform(eq_default=False)
def node(cls: type[_Class]) -> type[_Class]:
    # Not frozen: that would double the cost of building a tree.
    return dataclass(slots=True, eq=False, repr=False)(cls)


@node
class Node:
    """Anything written in a story."""

    span: SourceRange

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.span.text!r}>"

    def children(self) -> list[Node]:
        fields: tuple[str, ...] = self.__match_args__
        found = []
        for field in fields[1:]:
            value = getattr(self, field)
            if type(value) is list:
                found += [item for item in value if isinstance(item, Node)]
            elif isinstance(value, Node):
                found.append(value)
        return found

    def walk(self) -> Iterator[Node]:
        """This node and all below it, each before its children."""
        pending = [self]
        while pending:
            yield (each := pending.pop())
            pending += each.children()[::-1]


class Expression(Node):
    __slots__ = ()


class Statement(Node):
    __slots__ = ()


Body = list[Statement]
