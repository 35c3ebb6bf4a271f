"""A routine's outline: for each statement, a hash of its code and a hash of its words.

The hashes are part of the save format. They are taken from the source's tokens, not from our
own tree, so that they stay the same however the parser changes.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from zlib import crc32

from wutherwyld import limits
from wutherwyld.check.symbols import Routine
from wutherwyld.syntax import nodes
from wutherwyld.syntax.scan import tokens

SHOW, LINE, IF, BRANCH, MATCH, ARM, LOOP, WHILE, MENU, OPTION = "pliBcAfwmO"
_SORTS: dict[type[nodes.Node], str] = {
    nodes.Show: SHOW, nodes.If: IF, nodes.Branch: BRANCH, nodes.Match: MATCH, nodes.Arm: ARM,
    nodes.For: LOOP, nodes.While: WHILE, nodes.Menu: MENU, nodes.Option: OPTION,
}  # fmt: skip
_WRITTEN = re.compile(r"\s*(?:([A-Za-z])([0-9a-f]{6})(?::([0-9a-f]{6}))?(\()?|\))")

Path = list[int]


@dataclass(eq=False)
class Item:
    """A statement, a branch, an arm or an option."""

    sort: str
    code: str
    words: str  # empty if it has none
    children: list[Item] = field(default_factory=list)
    node: nodes.Node | None = None  # None in an outline read from a save

    def __str__(self) -> str:
        return self.written

    @cached_property
    def written(self) -> str:
        head = f"{self.sort}{self.code}{':' * bool(self.words)}{self.words}"
        return f"{head}({' '.join(map(str, self.children))})" if self.children else head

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

    def along(self, path: Path) -> list[Item]:
        """The items that a path passes through. Raises IndexError if it leads nowhere."""
        items = [self]
        for place in path:
            items.append(items[-1].children[place])
        return items[1:]


def outline(routine: Routine) -> Item:
    content = [routine.formula] if routine.formula else routine.body
    return Item(LINE, _hash(""), "", [_item(node) for node in content])


def _item(node: nodes.Node) -> Item:
    inner = [child for child in node.children() if _is_item(child)]
    code: str
    match node:
        case nodes.Show():
            code, words = node.style, _words(node.text)
        case nodes.Text():
            code, words = "text", _words(node)
        case nodes.Menu():
            code, words = "menu", _words(node.question) if node.question else ""
        case nodes.Option():
            code = _tokens(" ".join(tag.span.text for tag in node.tags))[0]
            words = _words(node.label)
        case nodes.If():
            code, words = "if", ""
        case nodes.Branch():  # an `if` that becomes an `elif` is the same branch
            code, words = _tokens(node.span.text.removeprefix("el"))
        case nodes.Expression():
            code, words = "formula", ""
        case _:
            code, words = _tokens(node.span.text)
    sort = _SORTS.get(type(node), LINE)
    return Item(sort, _hash(code), words and _hash(words), [*map(_item, inner)], node)


def has_let(whole: Item, let: nodes.Let, name: str) -> bool:
    """Whether an outline has this `let`, under another name."""
    after_name = let.span.text[let.name.span.end - let.span.start :]
    code = _hash(_tokens(f"let {name}{after_name}")[0])
    return any(item.code == code for item, _ in whole.walk())


def _is_item(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Statement | nodes.Branch | nodes.Arm | nodes.Option)


def own_nodes(node: nodes.Node) -> Iterator[nodes.Node]:
    """What is written on an item's own line."""
    yield node
    for child in node.children():
        if not _is_item(child):
            yield from child.walk()


def _tokens(code: str) -> tuple[str, str]:
    """A line's code without its strings, and its strings."""
    line = tokens(code)
    strings = " ".join(token.text for token in line if token.kind == "STRING")
    return " ".join('"' if token.kind == "STRING" else token.text for token in line), strings


def _words(text: nodes.Text) -> str:
    pieces = (p if isinstance(p, str) else f"{{{p.span.text}}}" for p in text.pieces)
    return " ".join("".join(pieces).split())


def _hash(text: str) -> str:
    return f"{crc32(text.encode('utf-8', 'replace')) & 0xFFFFFF:06x}"


def parse(written: str) -> Item | None:
    """An outline from a save; None if it is damaged."""
    top = Item(LINE, "", "")
    open_items, at = [top], 0
    while open_items and (match := _WRITTEN.match(written, at)):
        at = match.end()
        sort, code, words, opens = match.groups()
        if sort is None:
            open_items.pop()
            continue
        item = Item(sort, code, words or "")
        open_items[-1].children.append(item)
        if opens:
            open_items.append(item)
        if len(open_items) > 2 * limits.NESTING + 2:
            return None
    whole = at == len(written) and len(open_items) == 1 and len(top.children) == 1
    return top.children[0] if whole else None
