"""Notices a statement that was moved past the saved place, and would run twice or never."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from wutherwyld.compiled.outlines import ARM, BRANCH, LINE, MENU, OPTION
from wutherwyld.runtime.outlines import Item, Path

Sides = Sequence[list[Item]]  # what is behind the saved place, and what is ahead of it


class _Change(NamedTuple):
    statement: str
    depth: int  # of the call in play
    side: int
    gain: int  # how many more of the statement there are


class Moves:
    """Compares the calls in play as they were saved and as they are."""

    def __init__(self) -> None:
        self._calls: list[tuple[int, Sides, Sides]] = []

    def add(self, depth: int, old: Sides, new: Sides) -> None:
        """Calls are added from the outermost in."""
        self._calls.append((depth, old, new))

    def certain(self) -> list[int]:
        """The depths of the calls that lost a statement on one side and gained it on the other."""
        changes = [*self._changes(_as_written)]
        found = {(c.statement, c.side, c.gain > 0) for c in changes}
        return [c.depth for c in changes if (c.statement, 1 - c.side, c.gain < 0) in found]

    def possible(self, growth: int) -> list[int]:
        """The depths of the calls where one may have moved, and been changed on the way.

        Any statement that one side has lost could be one that the other side has gained. It could
        also have gone to the rest of the story or come from there, and of that a save has only
        a count: `growth` is how many more statements the whole story has.
        """
        changes, gains = [*self._changes(lambda item: item.code)], self.gains()
        elsewhere = growth - sum(gains)
        found = {(c.side, c.gain > 0) for c in changes}
        return [
            c.depth
            for c in changes
            if (1 - c.side, c.gain < 0) in found
            or (c.gain * gains[c.side] > 0 and c.gain * elsewhere < 0)
        ]

    def gains(self) -> list[int]:
        """How many more statements each side has."""
        changes = [*self._changes(lambda item: item.code)]
        return [sum(c.gain for c in changes if c.side == side) for side in (0, 1)]

    def _changes(self, key: Callable[[Item], str]) -> Iterator[_Change]:
        for depth, old, new in self._calls:
            for side in (0, 1):
                gains = Counter(map(key, _statements(new[side])))
                gains.subtract(map(key, _statements(old[side])))
                yield from (_Change(each, depth, side, n) for each, n in gains.items() if n)


def around(outline: Item, path: Path) -> Sides:
    """The items behind a place and ahead of it. An alternative that was not taken is neither."""
    behind: list[Item] = []
    ahead: list[Item] = []
    for place in path:
        if outline.children[place].sort not in (BRANCH, ARM, OPTION):
            behind += outline.children[:place]
            ahead += outline.children[place + 1 :]
        outline = outline.children[place]
    return behind, ahead + outline.children


def _statements(items: list[Item]) -> Iterator[Item]:
    """What does something: each line of code, and each menu."""
    return (item for whole in items for item, _ in whole.walk() if item.sort in (LINE, MENU))


def _as_written(item: Item) -> str:
    """A menu is known by its labels."""
    return item.written if item.sort == LINE else " ".join(each.words for each in item.children)
