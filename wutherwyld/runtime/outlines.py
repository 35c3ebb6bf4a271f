"""Reads an outline (see `compiled.outlines`), whether a routine's own or one from a save."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from wutherwyld.compiled.outlines import LINE, SHOW
from wutherwyld.diagnostics import limits

_WRITTEN = re.compile(r"\s*(?:([A-Za-z])([0-9a-f]{6})(?::([0-9a-f]{6}))?(\()?|\))")

Path = list[int]


@dataclass(eq=False, repr=False)
class Item:
    """A statement, a branch, an arm or an option."""

    sort: str
    code: str
    words: str  # empty if it has none
    children: list[Item] = field(default_factory=list)

    def __str__(self) -> str:
        return self.written

    @cached_property
    def written(self) -> str:
        head = f"{self.sort}{self.code}{':' * bool(self.words)}{self.words}"
        return f"{head}({self.block})" if self.children else head

    @cached_property
    def all_code(self) -> Counter[str]:
        return Counter(item.code for item, _ in self.walk() if item.sort != SHOW)

    @cached_property
    def all_words(self) -> Counter[str]:
        return Counter(item.words for item, _ in self.walk() if item.words)

    def walk(self, path: tuple[int, ...] = ()) -> Iterator[tuple[Item, Path]]:
        yield self, list(path)
        for place, child in enumerate(self.children):
            yield from child.walk((*path, place))

    @cached_property
    def block(self) -> str:
        return " ".join(map(str, self.children))

    def path(self, written: str) -> Path | None:
        """A path such as "2.0.1", if it leads to an item."""
        path, item = [], self
        for step in written.split("."):
            if not re.fullmatch("[0-9]{1,9}", step) or int(step) >= len(item.children):
                return None
            path.append(int(step))
            item = item.children[int(step)]
        return path

    def along(self, path: Path) -> list[Item]:
        """The items that a path passes through."""
        items = [self]
        for place in path:
            items.append(items[-1].children[place])
        return items[1:]


def parse(written: str, former: Mapping[str, str]) -> Item | None:
    """None if it is damaged. A hash that is in `former` is brought up to date."""
    top = Item(LINE, "", "")
    open_items, at = [top], 0
    while open_items and (match := _WRITTEN.match(written, at)):
        at = match.end()
        sort, code, words, opens = match.groups()
        if sort is None:
            open_items.pop()
            continue
        item = Item(sort, former.get(code, code), former.get(words, words or ""))
        open_items[-1].children.append(item)
        if opens:
            open_items.append(item)
        if len(open_items) > 2 * limits.NESTING + 2:
            return None
    whole = at == len(written) and len(open_items) == 1 and len(top.children) == 1
    return top.children[0] if whole else None
