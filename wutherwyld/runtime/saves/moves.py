"""Notices a statement that was moved past the saved place, and would run twice or never."""

from collections import Counter
from collections.abc import Iterable

from wutherwyld.compiled.outlines import ARM, BRANCH, LINE, MENU, OPTION
from wutherwyld.runtime.outlines import Item, Path


class Moves:
    """Finds a statement that the calls in play have lost on one side and gained on the other."""

    def __init__(self) -> None:
        # A statement, a side, and whether it was gained there; and the first call where it was.
        self._changes: dict[tuple[str, int, bool], int] = {}

    def compare(self, depth: int, old: tuple[list[Item], ...], new: tuple[list[Item], ...]) -> None:
        """Note what one call has behind it and ahead of it, as it was saved and as it is."""
        for side in (0, 1):
            then, now = _statements(old[side]), _statements(new[side])
            for statement in (then - now) + (now - then):
                self._changes.setdefault((statement, side, now[statement] > then[statement]), depth)

    def outermost(self) -> int | None:
        """The depth of the outermost call that a statement has moved in, out of or into."""
        for (statement, side, gained), depth in self._changes.items():
            if (statement, 1 - side, not gained) in self._changes:
                return depth
        return None


def around(outline: Item, path: Path) -> tuple[list[Item], list[Item]]:
    """The items behind a place and ahead of it. An alternative that was not taken is neither."""
    behind: list[Item] = []
    ahead: list[Item] = []
    for place in path:
        if outline.children[place].sort not in (BRANCH, ARM, OPTION):
            behind += outline.children[:place]
            ahead += outline.children[place + 1 :]
        outline = outline.children[place]
    return behind, ahead + outline.children


def _statements(items: Iterable[Item]) -> Counter[str]:
    """What does something: each line of code, and each menu, known by its labels."""
    return Counter(
        item.written if item.sort == LINE else " ".join(each.words for each in item.children)
        for whole in items
        for item, _ in whole.walk()
        if item.sort in (LINE, MENU)
    )
