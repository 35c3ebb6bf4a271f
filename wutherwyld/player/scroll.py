"""The story above the prompt: what has been printed, and what is held back for want of room."""

from collections import deque
from collections.abc import Iterable

from wutherwyld.player.layout import Layout, Row
from wutherwyld.player.screen import Passage

_REMEMBERED = 300  # passages: more than any screen holds
_SMALLEST_PAGE = 6  # rows; with less room than this, the terminal's own scrolling serves better
_TO_BE_READ = ("prose", "line", "entry")


class Scroll:
    def __init__(self) -> None:
        self._printed = deque[Passage](maxlen=_REMEMBERED)
        self.unread: list[Passage] = []

    def add(self, shown: Iterable[Passage]) -> None:
        self.unread += shown

    def rest(self, layout: Layout) -> list[Row]:
        return self._take(self._blocks(layout))

    def page(self, layout: Layout, room: int, marker: int) -> list[Row]:
        """All that is unread, unless prose would leave the screen unseen: then what fits.

        A page ends with a whole passage, and leaves `marker` rows free to say that there is more.
        """
        blocks = self._blocks(layout)
        kinds = [passage.kind for passage in self.unread]
        # Whoever answers ahead is not waiting to read what comes between.
        start = max((n for n, kind in enumerate(kinds) if kind == "answer"), default=0)
        first = next((n for n in range(start, len(kinds)) if kinds[n] in _TO_BE_READ), len(kinds))
        # The blank row above the first prose can go.
        if sum(map(len, blocks[first:])) - 1 <= room or room - marker < _SMALLEST_PAGE:
            return self._take(blocks)
        count, left = first + 1, room - marker - sum(map(len, blocks[start : first + 1]))
        while count < len(blocks) and len(blocks[count]) <= left:
            count, left = count + 1, left - len(blocks[count])
        while count > first + 1 and kinds[count - 1] in ("heading", "title"):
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
