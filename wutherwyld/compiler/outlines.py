"""Writes a routine's outline (see `compiled.outlines`).

The hashes are taken from the source's tokens, not from our own tree, so that they stay the
same however the parser changes.
"""

import re
from collections.abc import Iterator

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Routine
from wutherwyld.compiled import outlines
from wutherwyld.compiled.outlines import outline_hash
from wutherwyld.compiler.renames import former_spellings
from wutherwyld.syntax import nodes
from wutherwyld.syntax.scan import tokens

_INSERTION = re.compile(r"\{[^{}]*\}")
_SPARE_SPACE = re.compile(r" (?=[.,:)\]])|(?<=\w) (?=[(])|(?<=[.(\[]) ")
_SORTS: dict[type[nodes.Node], str] = {
    nodes.Show: outlines.SHOW,
    nodes.If: outlines.IF,
    nodes.Branch: outlines.BRANCH,
    nodes.Match: outlines.MATCH,
    nodes.Arm: outlines.ARM,
    nodes.For: outlines.LOOP,
    nodes.While: outlines.WHILE,
    nodes.Menu: outlines.MENU,
    nodes.Option: outlines.OPTION,
}


class Outline:
    def __init__(self, routine: Routine) -> None:
        self.items: dict[nodes.Node, int] = {}  # each before its children
        self._parents: dict[nodes.Node, nodes.Node | None] = {}
        self._code: set[str] = set()
        self._words: set[str] = set()
        inner = [self._write(node, None) for node in routine.code]
        self.written = _written(outlines.LINE, "", "", inner)

    def _write(self, node: nodes.Node, parent: nodes.Node | None) -> str:
        self.items[node], self._parents[node] = len(self.items), parent
        inner = [self._write(child, node) for child in node.children() if _is_item(child)]
        code, words = _code_and_words(node)
        self._code.add(code)
        self._words.add(words)
        return _written(_SORTS.get(type(node), outlines.LINE), code, words, inner)

    def inserting(self) -> list[str]:
        """The hashes of the words that hold an insertion, and so may change with a name."""
        return sorted(outline_hash(words) for words in self._words if "{" in words)

    def former_hashes(self, program: Program) -> dict[str, str]:
        """Each hash as it was before the story's `renamed` lines, and as it is now."""
        if not program.renames:
            return {}
        former = {old: code for code in self._code for old in former_spellings(code, program)}
        for words in self._words:
            # Only the insertions hold names. They are respelt together, and then put back.
            for spelling in former_spellings("\0".join(_INSERTION.findall(words)), program):
                between = zip(_INSERTION.split(words), [*spelling.split("\0"), ""], strict=True)
                former["".join(map("".join, between))] = words
        gone = sorted(former.keys() - self._code - self._words)
        return {outline_hash(old): outline_hash(former[old]) for old in gone}

    def path_to(self, item: nodes.Node) -> list[nodes.Node]:
        """The items around this one, outermost first, and then itself."""
        parent = self._parents[item]
        return [*self.path_to(parent), item] if parent else [item]


def _written(sort: str, code: str, words: str, inner: list[str]) -> str:
    head = f"{sort}{outline_hash(code)}{f':{outline_hash(words)}' if words else ''}"
    return f"{head}({' '.join(inner)})" if inner else head


def _code_and_words(node: nodes.Node) -> tuple[str, str]:
    match node:
        case nodes.Show():
            return node.style, _words(node.text)
        case nodes.Text():
            return "text", _words(node)
        case nodes.Menu():
            return "menu", _words(node.question) if node.question else ""
        case nodes.Option():
            return _tokens(_tags(node))[0], _words(node.label)
        case nodes.If():
            return "if", ""
        case nodes.Branch():  # an `if` that becomes an `elif` is the same branch
            return _tokens(node.span.text.removeprefix("el"))
        case nodes.Expression():
            return "formula", ""
    return _tokens(node.span.text)


def code_of(item: nodes.Node) -> str:
    """What an item's code hash is taken from."""
    return _code_and_words(item)[0]


def line_of(item: nodes.Node) -> str:
    """An item's code on one line, with no words in its strings. Its spacing is not the source's."""
    code = _tags(item) if isinstance(item, nodes.Option) else item.span.text
    line = " ".join('""' if token.kind == "STRING" else token.text for token in tokens(code))
    return _SPARE_SPACE.sub("", line)


def own_nodes(item: nodes.Node) -> Iterator[nodes.Node]:
    """What is written on an item's own line."""
    yield item
    for child in item.children():
        if not _is_item(child):
            yield from child.walk()


def _is_item(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Statement | nodes.Branch | nodes.Arm | nodes.Option)


def _tags(option: nodes.Option) -> str:
    return " ".join(tag.span.text for tag in option.tags)


def _tokens(code: str) -> tuple[str, str]:
    """A line's code without its strings, and its strings."""
    line = tokens(code)
    strings = " ".join(token.text for token in line if token.kind == "STRING")
    return " ".join('"' if token.kind == "STRING" else token.text for token in line), strings


def _words(text: nodes.Text) -> str:
    pieces = (p if isinstance(p, str) else f"{{{p.span.text}}}" for p in text.pieces)
    return " ".join("".join(pieces).split())
