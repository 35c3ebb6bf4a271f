"""Where the cursor stands, and what can be seen from there.

The cursor's line is half typed and seldom parses, so it is read as bare text. The lines that
enclose it are found by their indents. Those are complete, so their nodes give the locals in scope.
"""

import re
import unicodedata
from dataclasses import replace
from functools import cached_property
from typing import Literal

from wutherwyld.authoring.lsp.workspace import Document
from wutherwyld.check.expressions import ExpressionChecker
from wutherwyld.check.names import Names
from wutherwyld.check.symbols import Copies, Local, Member, Routine, Shape, Symbol
from wutherwyld.check.types import UNKNOWN, ListType, Type, widened
from wutherwyld.diagnostics.diagnostic import Mistake
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax import nodes
from wutherwyld.syntax.expressions import Fragment
from wutherwyld.syntax.grammar import Context
from wutherwyld.syntax.scan import WORD

Place = Literal["code", "tag", "insertion", "string", "text", "comment"]

_MARKER = re.compile(r"(>>|\|\||[>!|?*])(?:\s+|$)")
_FOR = re.compile(rf"\bfor\s+({WORD})\s+in\s+")
_END_OF_ITEMS = re.compile(r"\]|\s(?:if|for)\s|$")


class Cursor:
    def __init__(self, document: Document, offset: int) -> None:
        self.program, self.file = document
        self.package, self.offset = self.program.root, offset
        self._number, column = self.file.source.position(offset)
        self._line = self.file.source.line(self._number)
        before = self._line[: column - 1]
        self.indent = before[: len(before) - len(before.lstrip())]
        self.marker = before.lstrip()[:1]
        self.place, code = _innermost(before.lstrip())
        # The part of a word that a completion replaces, and the code that leads up to that.
        self.word = _last_word(code)
        self.lead = code.removesuffix(self.word).lstrip()
        self.ends_line = not self._line[column - 1 :].strip()

    @cached_property
    def around(self) -> list[nodes.Node]:
        """What the cursor is inside, from the declaration inwards."""
        starts, width = set(), len(self.indent)
        for number in range(self._number - 1, 0, -1):
            line = self.file.source.line(number)
            indent = len(line) - len(line.lstrip())
            if indent < width and line[indent : indent + 1] not in ("", "#"):
                starts.add(self.file.source.line_starts[number - 1] + indent)
                width = indent
        return [
            node
            for declaration in self.file.declarations
            if declaration.span.start in starts
            for node in declaration.walk()
            if node.span.start in starts and not isinstance(node, nodes.Expression)
        ]

    @cached_property
    def shape(self) -> Shape | None:
        """The thing or the kind that `self` means here."""
        match self.around:
            case [nodes.Thing(name=name) | nodes.Kind(name=name) | nodes.AmendThing(name=name), *_]:
                symbol = self.program.meaning.get(name)
                symbol = symbol.kind if isinstance(symbol, Copies) else symbol
                return symbol if isinstance(symbol, Shape) else None
        return None

    @property
    def holder(self) -> Shape | Member | None:
        """What the names of options belong to here."""
        declared = (
            n for n in self.around if isinstance(n, nodes.Procedure | nodes.Var | nodes.Amend)
        )
        node = next(declared, None)
        name = node and (node.replacement if isinstance(node, nodes.Amend) else node).name
        symbol = self.program.meaning.get(name) if name else None
        return self.shape or (symbol.origin if isinstance(symbol, Member) else None)

    @cached_property
    def locals(self) -> dict[str, Local]:
        found = {"self": self._local("self", self.shape)} if self.shape else {}
        own_line = self.file.source.line_starts[self._number - 1]
        for name in (name for node in self.around for name in _bound_by(node)):
            local = self.program.meaning.get(name)
            if isinstance(local, Local) and name.span.start < own_line:
                found[name.name] = local
        # A tag or a comprehension binds its name on this very line, perhaps after the cursor.
        for clause in _FOR.finditer(self._line):
            rest = self._line[clause.end() :]
            guesses = (
                self._type(rest[: end.start()], found) for end in _END_OF_ITEMS.finditer(rest)
            )
            items = next((guess for guess in guesses if isinstance(guess, ListType)), None)
            found[clause[1]] = self._local(clause[1], widened(items.item) if items else UNKNOWN)
        return found

    @cached_property
    def names(self) -> dict[str, Symbol]:
        return {**self.package.inherited, **self.package.own, **self.locals}

    def type_of(self, code: str) -> Type:
        """The type that an expression would have here."""
        return self._type(code, self.locals)

    def symbol_of(self, code: str) -> Symbol | None:
        """What a name, or a name after a dot, would stand for here."""
        owner, dot, name = unicodedata.normalize("NFC", code).rpartition(".")
        if not dot:
            return self.names.get(name)
        shape = self.type_of(owner)
        return shape.find(self.package.key(name)) if isinstance(shape, Shape) else None

    def _type(self, code: str, visible: dict[str, Local]) -> Type:
        source = Source("<expression>", code)
        try:
            fragment = Fragment(source, 0, code, Context.EXPRESSION)
            expression = fragment.expression(fragment.tree)
        except Mistake:
            return UNKNOWN
        # On a copy, so that the story gains no findings and no references.
        scratch = replace(self.program, diagnostics=[], meaning={}, types={}, arguments={})
        routine = Routine("value", "value", SourceRange(source, 0, len(code)), self.package)
        checker = ExpressionChecker(Names(scratch), routine)
        checker.blocks.append(visible)
        return checker.check(expression)

    def _local(self, name: str, type_: Type) -> Local:
        local = Local(name, SourceRange(self.file.source, self.offset, self.offset), self.package)
        local.type = type_
        return local


def last_operand(code: str) -> str:
    """What a dot after this code would apply to: `first(xs).owner` in `1 + first(xs).owner`."""
    depth = 0
    for at in range(len(code), 0, -1):
        character = code[at - 1]
        if character in ")]":
            depth += 1
        elif depth:
            depth -= character in "(["
        elif character != "." and not f"a{character}".isidentifier():
            return code[at:]
    return code


def _last_word(code: str) -> str:
    at = len(code)
    while at and f"a{code[at - 1]}".isidentifier():
        at -= 1
    return code[at:]


def _bound_by(node: nodes.Node) -> list[nodes.Name]:
    """The locals that a node gives to the lines directly under it."""
    bound = [node.name] if isinstance(node, nodes.For) else []
    binders = nodes.Parameter, nodes.Each, nodes.Let
    return bound + [child.name for child in node.children() if isinstance(child, binders)]


def _innermost(line: str) -> tuple[Place, str]:
    """What is still open at the end of some of a line, and the text since it opened."""
    marker = _MARKER.match(line)
    if marker and marker[1] == "||":
        return "text", ""
    at = marker.end() if marker else 0
    tags_at = at if marker and marker[1] in "?*" else None
    opened: list[tuple[Place, int]] = [("text" if marker else "code", at)]
    while at < len(line):
        place, start = opened[-1]
        character, at = line[at], at + 1
        if place in ("text", "string"):
            if character == "\\":
                at += 1
            elif character == "{":
                opened.append(("insertion", at))
            elif character == '"' and place == "string":
                opened.pop()
            elif character == "[" and tags_at is not None and line[tags_at:at].strip() == "[":
                opened.append(("tag", at))
        elif character == '"':
            opened.append(("string", at))
        elif character == "#":
            return "comment", ""
        elif character == "}" and place == "insertion":
            opened.pop()
        elif place == "tag" and line.count("]", start, at) > line.count("[", start, at):
            opened.pop()
            tags_at = at
    place, start = opened[-1]
    return place, line[start:]
