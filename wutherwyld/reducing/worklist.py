"""Runs an analysis over routines until it learns nothing more."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from wutherwyld.runtime.symbols import Routine

NOTHING: frozenset[Any] = frozenset()


class Worklist:
    """Sets that only grow. When one does, each routine that has read it is analysed again."""

    def __init__(self) -> None:
        self.sets: dict[Hashable, frozenset[Any]] = {}
        self.routines: dict[Routine, None] = {}  # all that have been met, in order
        self._readers: dict[Hashable, dict[Routine, None]] = defaultdict(dict)
        self._pending: dict[Routine, None] = {}
        self._reader: Routine | None = None

    def meet(self, routine: Routine) -> None:
        if routine not in self.routines:
            self.routines[routine] = self._pending[routine] = None

    def read(self, key: Hashable) -> frozenset[Any]:
        if self._reader:
            self._readers[key][self._reader] = None
        return self.sets.get(key, NOTHING)

    def add(self, key: Hashable, items: Iterable[Any]) -> None:
        known = self.sets.get(key, NOTHING)
        if not known.issuperset(items):
            self.sets[key] = known.union(items)
            self._pending.update(self._readers[key])

    def run(self, analyse: Callable[[Routine], None]) -> None:
        while self._pending:
            for routine in list(self._pending):
                del self._pending[routine]
                self._reader = routine
                analyse(routine)
        self._reader = None
