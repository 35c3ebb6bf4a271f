"""The story above the prompt: what has been printed, and what is held back until there is room."""

from collections import deque
from collections.abc import Iterable

from wutherwyld.session.view import Passage
from wutherwyld.terminal.layout import Layout, Row

_REMEMBERED = 300  # passages: more than any screen holds
_SMALLEST_PAGE = 6  # rows; with less room than this, the terminal's own scrolling serves better
_TO_BE_READ = ("prose", "line", "entry")


class Pager:
    def __init__(self) -> None:
        self._printed = deque[Passage](maxlen=_REMEMBERED)
        self.unread: list[Passage] = []

    def add(self, shown: Iterable[Passage]) -> None:
        self.unread += shown

    def rest(self, layout: Layout) -> list[Row]:
        return self._take(self._blocks(layout))

    def page(self, layout: Layout, with_menu: int, without_menu: int) -> list[Row]:
        """All that is unread, if it fits in the rows that the menu leaves; else a page of it.

        A page ends with a whole passage, and leaves some prose to be shown with the menu.
        """
        blocks = self._blocks(layout)
        kinds = [passage.kind for passage in self.unread]
        # Whoever answers ahead is not waiting to read what comes between.
        start = max((n for n, kind in enumerate(kinds) if kind in ("answer", "written")), default=0)
        to_read = [n for n in range(start, len(kinds)) if kinds[n] in _TO_BE_READ]
        if not to_read or without_menu < _SMALLEST_PAGE:
            return self._take(blocks)
        # The blank row above the first prose can scroll off.
        if sum(map(len, blocks[to_read[0] :])) - 1 <= with_menu:
            return self._take(blocks)
        least = to_read[0] + 1
        count, left = least, without_menu - sum(map(len, blocks[start:least]))
        while count < to_read[-1] and len(blocks[count]) <= left:
            count, left = count + 1, left - len(blocks[count])
        while count > least and kinds[count - 1] in ("heading", "title"):
            count -= 1
        return self._take(blocks[:count])

    def last(self, layout: Layout, room: int) -> list[Row]:
        """The latest rows that were printed, laid out afresh."""
        return layout.page(self._printed)[-room:] if room > 0 else []

    def _blocks(self, layout: Layout) -> list[list[Row]]:
        return list(layout.blocks(self.unread, self._printed[-1].kind if self._printed else None))

    def _take(self, blocks: list[list[Row]]) -> list[Row]:
        self._printed += self.unread[: len(blocks)]
        del self.unread[: len(blocks)]
        return [row for rows in blocks for row in rows]
