"""A list of routines' bodies that are made only when asked for, since a game runs few of them."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from wutherwyld.compiled.story import Body

_Source = TypeVar("_Source")


class LazyBodies(Sequence[Body], Generic[_Source]):
    def __init__(self, make: Callable[[_Source], Body], sources: Sequence[_Source]) -> None:
        self._make, self._sources = make, sources

    def __len__(self) -> int:
        return len(self._sources)

    def __getitem__(self, index: int) -> Body:  # type: ignore[override]  # nothing slices it
        return self._make(self._sources[index])
