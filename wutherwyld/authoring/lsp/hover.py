"""What to say about a name: its declaration, and the comment on that."""

import re
from bisect import bisect_right

from wutherwyld.check.builtins import FUNCTIONS
from wutherwyld.check.calls import signature
from wutherwyld.check.scope import typed_by
from wutherwyld.check.symbols import (
    Builtin,
    EnumMember,
    Local,
    OptionName,
    Routine,
    Symbol,
    Variable,
)
from wutherwyld.check.types import UNKNOWN, VOID, Type
from wutherwyld.syntax.lines import Layout, Line

_CODE_OR_MARKUP = re.compile(r"(?<!`)(`[^`\n]+`)(?!`)|([\\`*_\[\]<>#&~|])")


def heading(symbol: Symbol) -> str:
    """A symbol's declaration in one line, with the types that the checker worked out."""
    match symbol:
        case Builtin():
            return FUNCTIONS[symbol.name].form
        case Local():
            return symbol.name + _typed(": ", symbol.type)
        case Variable() if not isinstance(symbol, OptionName):
            return f"var {symbol}{_typed(': ', typed_by(symbol).result)}"
        case Routine() if symbol.role in ("procedure", "part", "def"):
            word = "on" if symbol.role == "part" else symbol.role
            joint = ": " if symbol.role == "def" and not symbol.parameters else " -> "
            return f"{word} {signature(symbol)}{_typed(joint, typed_by(symbol).result)}"
    _, line = _declared(symbol)
    return symbol.span.source.text[line.start : line.end].removesuffix(":")


def comment(symbol: Symbol) -> str:
    """The comment on a declaration, or else on the one that it replaces."""
    if isinstance(symbol, Builtin | Local):
        return ""
    if isinstance(symbol, EnumMember):
        return comment(symbol.enum)
    return _comment_on(symbol) or _comment_on(symbol.origin)


def as_markdown(symbol: Symbol) -> str:
    """A comment keeps its `code`; nothing else in it can become a link, an image or a tag."""
    code = heading(symbol)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    remark = _CODE_OR_MARKUP.sub(lambda found: found[1] or f"\\{found[2]}", comment(symbol))
    return f"{fence}wyld\n{code}\n{fence}\n\n{remark}".strip()


def _typed(joint: str, type_: Type | None) -> str:
    return "" if type_ in (None, VOID, UNKNOWN) else f"{joint}{type_}"


def _comment_on(symbol: Symbol) -> str:
    """The comment beside a declaration, or else the lines of comment straight above it."""
    layout, line = _declared(symbol)
    comments = [c for c in layout.comments if c.line is line and not c.text.startswith("lint:")]
    if beside := [c for c in comments if not c.alone and c.span.line == symbol.span.line]:
        return beside[0].text
    above: list[str] = []
    for found in reversed(layout.comments):
        if (
            found.line is line
            and found.alone
            and found.span.line == symbol.span.line - len(above) - 1
        ):
            above.append(found.text if found in comments else "")
    return "\n".join(reversed(above)).strip()


def _declared(symbol: Symbol) -> tuple[Layout, Line]:
    """The line that declares a symbol, and the layout of its file."""
    layout = next(f.layout for f in symbol.package.files if f.source is symbol.span.source)
    block, start = layout.lines, symbol.span.start
    while True:
        line = block[bisect_right(block, start, key=lambda each: each.start) - 1]
        if start <= line.end or not line.children:
            return layout, line
        block = line.children
