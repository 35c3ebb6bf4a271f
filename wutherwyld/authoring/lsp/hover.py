"""What to say about a name: its declaration, and the comment on that."""

import re

from wutherwyld.authoring.lsp.navigation import original
from wutherwyld.check.calls import signature
from wutherwyld.check.functions import FUNCTIONS
from wutherwyld.check.scope import typed_by
from wutherwyld.check.symbols import Builtin, EnumMember, Local, Routine, Symbol, Variable
from wutherwyld.check.types import UNKNOWN, VOID, Type
from wutherwyld.diagnostics.source import Span

_CODE_OR_MARKUP = re.compile(r"(?<!`)(`[^`\n]+`)(?!`)|([\\`*_\[\]<>#&~|])")
# Strings are matched only so that a # inside one is passed over.
_STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\])*"|#(.*)')


def heading(symbol: Symbol) -> str:
    """A symbol's declaration in one line, with the types that the checker worked out."""
    match symbol:
        case Builtin():
            return FUNCTIONS[symbol.name].form
        case Local():
            return symbol.name + _typed(": ", symbol.type)
        case Variable():
            return f"var {symbol}{_typed(': ', typed_by(symbol).result)}"
        case Routine():
            word = "on" if symbol.role == "part" else symbol.role
            joint = ": " if symbol.role == "def" and not symbol.parameters else " -> "
            return f"{word} {signature(symbol)}{_typed(joint, typed_by(symbol).result)}"
    line = symbol.span.source.line(symbol.span.line)
    return _split_comment(line)[0].strip().removesuffix(":")


def comment(symbol: Symbol) -> str:
    """The comment on a declaration, or else on the one that it replaces."""
    if isinstance(symbol, Builtin | Local):
        return ""
    if isinstance(symbol, EnumMember):
        return comment(symbol.enum)
    return _comment_at(symbol.span) or _comment_at(original(symbol).span)


def as_markdown(symbol: Symbol) -> str:
    """A comment keeps its `code`; nothing else in it can become a link, an image or a tag."""
    code = heading(symbol)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    remark = _CODE_OR_MARKUP.sub(lambda found: found[1] or f"\\{found[2]}", comment(symbol))
    return f"{fence}wyld\n{code}\n{fence}\n\n{remark}".strip()


def _typed(joint: str, type_: Type | None) -> str:
    return "" if type_ in (None, VOID, UNKNOWN) else f"{joint}{type_}"


def _comment_at(span: Span) -> str:
    """The comment at the end of a line, or else the lines of comment straight above it."""
    if beside := _split_comment(span.source.line(span.line))[1]:
        return beside
    above = []
    for number in range(span.line - 1, 0, -1):
        line = span.source.line(number).strip()
        if not line.startswith("#"):
            break
        above.append(line[1:].strip())
    return "\n".join(reversed(above))


def _split_comment(line: str) -> tuple[str, str]:
    for found in _STRING_OR_COMMENT.finditer(line):
        if found[1] is not None:
            return line[: found.start()], found[1].strip()
    return line, ""
