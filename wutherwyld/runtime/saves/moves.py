"""Notices a statement that was moved past the saved place, and would run twice or never."""

from collections import Counter
from collections.abc import Iterable

from wutherwyld.compiled.outlines import ARM, BRANCH, LINE, MENU, OPTION
from wutherwyld.runtime.outlines import Item, Path


class Moves:
    """Counts each statement that the calls in play have behind them and ahead, now less then."""

    def __init__(self) -> None:
        self._behind: Counter[str] = Counter()
        self._ahead: Counter[str] = Counter()
        self._first_depth: dict[str, int] = {}

    def compare(self, depth: int, old: tuple[list[Item], ...], new: tuple[list[Item], ...]) -> None:
        """Count what one call has behind it and ahead of it, as it was saved and as it is."""
        for totals, then, now in zip((self._behind, self._ahead), old, new, strict=True):
            change = _statements(now)
            change.subtract(_statements(then))
            for statement, count in change.items():
                if count:
                    totals[statement] += count
                    self._first_depth.setdefault(statement, depth)

    def outermost(self) -> int | None:
        """The depth of the outermost call that a statement has moved in, out of or into."""
        moved = (each for each, count in self._behind.items() if count * self._ahead[each] < 0)
        return min((self._first_depth[each] for each in moved), default=None)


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
