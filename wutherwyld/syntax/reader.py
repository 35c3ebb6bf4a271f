"""The base of the parser: parses one line, reports its mistake, and finds its block."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, Mistake
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.syntax import keywords, mistakes, nodes
from wutherwyld.syntax.bare_prose import bare_prose, is_sentence
from wutherwyld.syntax.expressions import Fragment
from wutherwyld.syntax.grammar import Context
from wutherwyld.syntax.lines import Layout, Line
from wutherwyld.syntax.scan import WORD

_DOUBTED = 100_000  # the most characters that `doubt` searches for names
_DECLARING = re.compile(rf"({'|'.join(keywords.DECLARATIONS)})\s|\w+ \w+ \".*\"( in .*)?:$")
_FILL_THE_BLOCK = "Indent its lines below it. An empty block is written `pass`."

OUTSIDE = (
    "This line is outside any scene or procedure.",
    "Indent it under the one that it belongs to.",
)
NOT_A_BRANCH = (
    "Only branches belong directly under this colon.",
    "Indent this under a branch, or move it out to stand before or after them.",
)


class GaveUp(Exception):
    """The file has too many mistakes to be worth reading on."""


class Reader:
    def __init__(self, layout: Layout) -> None:
        self.source = layout.source
        self.file = nodes.File(layout.source, layout, [], [], set(), [])
        self.armless: list[
            SourceRange
        ] = []  # calls with a block but no branches; the checker reports them

    def span(self, line: Line) -> SourceRange:
        return SourceRange(self.source, line.start, line.end)

    def code(self, line: Line) -> str:
        return self.source.text[line.start : line.end]

    def report(self, mistake: Mistake) -> None:
        span = SourceRange(self.source, mistake.start, mistake.end)
        found = self.file.diagnostics
        if len(found) >= limits.MISTAKES:
            message = f"After {limits.MISTAKES} mistakes, the rest of this file was not read."
            found.append(Diagnostic(Code.TOO_LARGE, span, message))
            self.file.incomplete = True
            raise GaveUp
        found.append(Diagnostic(mistake.code, span, mistake.message, mistake.hint))

    def error(self, code: Code, line: Line, message: str, hint: str = "") -> None:
        self.report(Mistake(code, line.start, line.end, message, hint))

    def doubt(self, start: int, end: int) -> None:
        """Note the names in code that was not understood: it may have declared any of them."""
        words = set(re.findall(WORD, self.source.text[start : min(end, start + _DOUBTED)]))
        self.file.doubtful_names.update(unicodedata.normalize("NFC", word) for word in words)

    def parse(self, line: Line, context: Context) -> Fragment:
        """A code line's tree. A missing colon is reported and mended; other mistakes raise."""
        code = self.code(line)
        if line.mistake and (escape := code.find("\x1b[")) >= 0:
            start, hint = line.start + escape, "Delete it: it was copied from a terminal."
            raise Mistake(Code.SYNTAX, start, start + 2, "This starts a colour code.", hint)
        if line.mistake:
            prose = line.mistake.code == Code.UNCLOSED and is_sentence(code)
            raise bare_prose(line.start, line.end) if prose else line.mistake
        try:
            return Fragment(self.source, line.start, code, context)
        except Mistake as mistake:
            if mistake.code == Code.MISSING_COLON and line.children:
                mended = Fragment(self.source, line.start, code + ":", context)
                self.report(mistake)
                return mended
            raise self._reworded(mistake, line, context) from None

    def _reworded(self, mistake: Mistake, line: Line, context: Context) -> Mistake:
        """A more helpful message, if the whole line shows more than the refused token does."""
        if mistake.code not in (
            Code.SYNTAX,
            Code.BARE_PROSE,
            Code.RESERVED_WORD,
            Code.MISSING_COLON,
        ):
            return mistake
        if found := mistakes.in_whole_line(self.code(line), context.rule):
            return found.moved(line.start)
        if mistake.code == Code.RESERVED_WORD and context is Context.DECLARATION:
            if re.match(r"\w+ \w+:$|(scene|story|ending) ", self.code(line)):
                return mistake  # `scene d20:` would also pass for a call with branches
        return self._in_the_wrong_place(line, context) or mistake

    def _in_the_wrong_place(self, line: Line, context: Context) -> Mistake | None:
        """A better message, if the line would be right somewhere else."""
        code = self.code(line)
        if context is Context.ROW:
            return None
        if context is Context.DECLARATION:
            other, (message, hint) = Context.TEST, OUTSIDE
            if _DECLARING.match(code) or code[0].isupper() or '"' in code:
                return None
        elif context is Context.ARM:
            other, (message, hint) = Context.TEST, NOT_A_BRANCH
            if code.endswith(":") and not code.startswith(("if ", "for ", "while ")):
                return None
        elif re.fullmatch(r"\w+(, *\w+)+:", code):
            other, message = Context.ARM, "This branch is not lined up with the others."
            hint = "Put it one indent under its `match`, or under the call that it answers."
        elif _DECLARING.match(code):
            other, message = Context.DECLARATION, "A declaration cannot be inside a block."
            hint = "Move it to the left margin."
            hint += " For a local, write `let`." * code.startswith("var")
        else:
            return None
        try:
            Fragment(self.source, line.start, code, other)
        except Mistake:
            return None
        return Mistake(Code.MISPLACED, line.start, line.end, message, hint)

    def block(self, line: Line, hint: str = _FILL_THE_BLOCK) -> list[Line]:
        """The lines under one that must have some."""
        if not line.children:
            self.error(Code.MISSING_BLOCK, line, "Nothing is indented under this line.", hint)
        return line.children

    def optional_block(self, line: Line) -> list[Line]:
        """The lines under one that takes a colon if, and only if, it has some."""
        if self.code(line).endswith(":"):
            # Not `pass`, which would replace the body of a kind or of an amended thing.
            return self.block(line, "Indent its lines below it, or remove the colon.")
        if line.children and self._is_stray_declaration(line.children[0], line):
            self.doubt(line.end, self.strays(line)[-1].last)
            return []
        if line.children:
            message = "This line has a block, so it needs a colon at its end."
            self.error(Code.MISSING_COLON, line, message, "Add `:`.")
        return line.children

    def _is_stray_declaration(self, line: Line, owner: Line) -> bool:
        code = self.code(line)
        is_field = code.startswith(("var", "def")) and not self.code(owner).startswith("var")
        return bool(_DECLARING.match(code)) and not is_field

    def strays(self, line: Line) -> list[Line]:
        """The lines under one that takes none, to be read as if they followed it."""
        if line.children:
            message = f"This line is indented, but line {self.span(line).line} opens no block."
            hint = "Line it up with that line."
            first = line.children[0]
            if first.marker == "*":
                hint = (
                    "Options line up with the text before them; only what follows one is indented."
                )
            if line.marker == ">" and not first.marker and not first.children:
                hint += " Each line of prose starts with >."
                self.error(Code.INDENTATION, first, message, hint)
                return [child for child in line.children if child.marker]
            self.error(Code.INDENTATION, first, message, hint)
        return line.children


class Lines:
    """A cursor over the lines of a block."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._rest = list(lines)
        self._rest.reverse()

    def __iter__(self) -> Iterator[Line]:
        while self._rest:
            yield self._rest.pop()

    def peek(self) -> Line | None:
        return self._rest[-1] if self._rest else None

    def take(self) -> Line:
        return self._rest.pop()

    def insert(self, lines: list[Line]) -> None:
        self._rest.extend(reversed(lines))
