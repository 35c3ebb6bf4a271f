"""A game's state as one integer, with a run of bits for each fact that can change.

A fact is a cell's value, a mark, or how often a list holds one item. Its bits hold a code for its
value, and 0 is the value at the start. So to leave some facts out of a state, or to set them, is
one operation, and a state is small and quick to compare.
"""

from collections.abc import Hashable
from typing import NamedTuple

from wutherwyld.reducing.story import WholeStory
from wutherwyld.reducing.uses import Use, simplifier
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds.groups import TooMany
from wutherwyld.runtime.symbols import Cell, Lookup, Thing, Value

_BITS = 20  # for a fact that may have more than two values
# The fact that holds what a card measures, as it was at the first menu.
AT_FIRST_MENU = "at the first menu"


class ItemCount(NamedTuple):
    cell: Cell
    item: Value


class _Fact:
    __slots__ = ("codes", "mask", "shift", "simplify", "values")

    def __init__(self, start: Value, use: Use, shift: int, bits: int) -> None:
        self.shift, self.mask, self.simplify = shift, (1 << bits) - 1 << shift, simplifier(use)
        self.values = [self.simplify(start) if self.simplify else start]
        self.codes = {self.values[0]: 0}


class Facts:
    """A fact's key is a cell's slot, a mark's key, an `ItemCount` or `AT_FIRST_MENU`."""

    def __init__(self, reduced: WholeStory, start: Machine) -> None:
        self._reduced, self._start = reduced, start
        self.by_key = Lookup[Hashable, _Fact](self._new)
        self.width = 0  # of a state, in bits
        self.stored = 0  # the items and characters in the values that have codes

    def _new(self, key: Hashable) -> _Fact:
        reduced, use, bits = self._reduced, None, _BITS
        if isinstance(key, int):
            cell, start = reduced.story.cells[key], self._start.values[key]
            if (use := reduced.use_of(cell)) is None or cell not in reduced.written:
                return _Fact(start, None, 0, 0)
            bits = 1 if type(start) is bool else _BITS
        elif isinstance(key, ItemCount):
            start = self._start.values[key.cell.slot].count(key.item)
            if not reduced.counts_items(key.cell):
                use, bits = 1, 1
        elif key == AT_FIRST_MENU:
            start = None
        else:
            start = self._start.marks.get(key, 0)
            use = reduced.use_of(key) if isinstance(key, Thing) else None
            if use is None and isinstance(key, Thing):
                return _Fact(start, None, 0, 0)
            is_once = type(key) is tuple
            bits = 1 if is_once or use == 1 else _BITS
        self.width += bits
        return _Fact(start, use, self.width - bits, bits)

    def change_in(self, view: "View") -> tuple[int, int]:
        """The bits of a state that a run leaves alone, and those that it sets. Raises TooMany."""
        touched = bits = 0
        for key, value in view.items():
            if (fact := self.by_key[key]).mask:
                value = fact.simplify(value) if fact.simplify else value
                if (code := fact.codes.get(value)) is None:
                    code = self._new_code(fact, value)
                touched |= fact.mask
                bits |= code
        return ~touched, bits

    def _new_code(self, fact: _Fact, value: Value) -> int:
        if (code := len(fact.values) << fact.shift) > fact.mask:
            raise TooMany
        fact.codes[value] = code
        fact.values.append(value)
        self.stored += len(value) if isinstance(value, tuple | str) else 0
        return code


class View(dict[Hashable, Value]):
    """A machine's `values` for one run. It notes each fact that is read before it is written."""

    __slots__ = ("_facts", "_state", "read")

    def __init__(self, facts: Facts, state: int) -> None:
        self._facts, self._state, self.read = facts.by_key, state, 0

    def __missing__(self, key: Hashable) -> Value:
        fact = self._facts[key]
        self.read |= fact.mask
        value = self[key] = fact.values[(self._state & fact.mask) >> fact.shift]
        return value
