"""Follows a story's `renamed` lines into a .po file that was written before them."""

import re
from collections import defaultdict
from collections.abc import Mapping

from wutherwyld.check.program import Program, Rename
from wutherwyld.check.symbols import Builtin, OptionName, Shape, Symbol
from wutherwyld.diagnostics.diagnostic import Mistake
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax import nodes
from wutherwyld.syntax.expressions import read_text
from wutherwyld.syntax.scan import WORD


class OldNames:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._by_old: dict[str, list[Rename]] = defaultdict(list)
        for rename in program.renames:
            self._by_old[rename.old].append(rename)

    def of(self, symbol: Symbol) -> list[str]:
        """A copy, such as `pine#2`, has the old names of all its copies."""
        owner = getattr(symbol, "owner", None)
        return [
            rename.old
            for rename in self._program.renames
            if rename.new.name == symbol.name.partition("#")[0]
            if bool(rename.owner) == bool(owner)
        ]

    def may_be_in(self, words: str) -> bool:
        return "{" in words and not self._by_old.keys().isdisjoint(re.findall(WORD, words))

    def found_in(self, text: nodes.Text) -> dict[nodes.Name, str]:
        """The new name for each old one in a text that has been checked."""
        meaning, inside = self._program.meaning, [*text.walk()]
        owners = {n.field: self._program.types.get(n.owner) for n in inside if type(n) is nodes.Dot}
        called = {node.callee for node in inside if isinstance(node, nodes.Call)}
        found = {}
        for name in (node for node in inside if isinstance(node, nodes.Name)):
            # A name that hid a built-in now means that.
            if name not in meaning or (isinstance(meaning[name], Builtin) and name not in called):
                for rename in self._by_old.get(name.name, ()):
                    owner = owners.get(name)
                    is_its = isinstance(owner, Shape) and rename.owner in [*owner.lineage()]
                    is_plain = rename.owner is None and name not in owners
                    if is_its or is_plain or isinstance(rename.new, OptionName):
                        found[name] = rename.new.name
        return found

    def lead_to(self, old: str, new: str) -> bool:
        """Whether two texts of one `pattern` differ only by names that were renamed."""
        return all(
            was.name == now.name
            or any(rename.new.name == now.name for rename in self._by_old.get(was.name, ()))
            for was, now in zip(_names_in(old), _names_in(new), strict=True)
        )


def parsed(words: str) -> nodes.Text:
    """A line of a .po file, read as a line of prose. Raises Mistake."""
    return read_text(SourceRange(Source("", words), 0, len(words)), [(0, len(words))])


def pattern(words: str) -> tuple[str, int]:
    """What stays of a text however the names in its insertions are changed."""
    names = _names_in(words)
    return with_names(words, dict.fromkeys(names, "_")), len(names)


def with_names(words: str, names: Mapping[nodes.Name, str]) -> str:
    for name in sorted(names, key=lambda name: -name.span.start):
        words = words[: name.span.start] + names[name] + words[name.span.end :]
    return words


def _names_in(words: str) -> list[nodes.Name]:
    try:
        inside = parsed(words).walk() if "{" in words else ()
    except Mistake:
        return []
    return [node for node in inside if isinstance(node, nodes.Name)]
