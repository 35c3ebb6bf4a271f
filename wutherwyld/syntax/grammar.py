"""Runs lark over one logical line."""

from enum import Enum
from functools import cache, lru_cache
from typing import Any

import lark

from wutherwyld.syntax.bundled import GRAMMAR
from wutherwyld.syntax.hints import explain
from wutherwyld.syntax.scan import Token, tokens

# The shape of each tree is set by its rule in the grammar, which no type can follow.
Parsed = Any

_STATEMENT = frozenset({"play", "end"})
_DECLARATION = frozenset(
    {"use", "enum", "kind", "is", "table", "panel", "always", "test", "amend", "copies"}
    | {"var", "def", "procedure"}
)
# After one of these, or alone, a keyword that could be a name is one: `end = 3`.
_AFTER_A_NAME = frozenset({"=", "+=", "-=", ".", ":"})


class Context(Enum):
    """Where a line stands: the rule that reads it, and the words that are keywords there."""

    DECLARATION = "declaration", _DECLARATION
    MEMBER = "statement", _STATEMENT | {"var", "def"}
    STATEMENT = "statement", _STATEMENT
    TEST = "statement", _STATEMENT | {"seed", "dice", "choose", "expect"}
    ARM = "arm", frozenset[str]()
    TAG = "tag", frozenset({"once", "pay", "routine"})
    EXPRESSION = "expression", frozenset[str]()

    def __init__(self, rule: str, keywords: frozenset[str]) -> None:
        self.rule = rule
        self.keywords = keywords | {"of"}


def build(*, strict: bool = False) -> lark.Lark:
    # No cache on disk: lark would unpickle it from a shared folder.
    text = (GRAMMAR / "wyld.lark").read_text(encoding="utf-8")
    rules = sorted({context.rule for context in Context})
    return lark.Lark(text, parser="lalr", lexer="basic", start=rules, strict=strict)


@cache
def _parser() -> tuple[lark.Lark, dict[str, str]]:
    parser = build()
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


# Stories repeat lines (`setback:`, `health -= 1`), and an editor repeats whole files.
@lru_cache(maxsize=16_384)
def parse(code: str, context: Context) -> Parsed:
    """A line's tree, with offsets from the line's start. Raises `Mistake`."""
    parser, terminals = _parser()
    line = tokens(code)
    state: Any = parser.parse_interactive(start=context.rule)
    keyword = False
    for place, (kind, text, start, end) in enumerate(line):
        if kind == "symbol" or (keyword and kind == "_CALL"):
            kind = terminals[text]
        keyword = (
            kind == "NAME"
            and text in context.keywords
            and terminals[text] in (expected := state.choices())
            and not ("NAME" in expected and _used_as_name(line[place + 1 : place + 2]))
        )
        try:
            state.feed_token(
                lark.Token(terminals[text] if keyword else kind, text, start, end_pos=end)
            )
        except lark.UnexpectedToken as error:
            raise explain(code, line, place, error.expected, context.rule) from None
    try:
        return state.feed_eof()
    except lark.UnexpectedToken as error:
        raise explain(code, line, len(line), error.expected, context.rule) from None


def _used_as_name(following: list[Token]) -> bool:
    return all(token.text in _AFTER_A_NAME or token.kind == "_INDEX" for token in following)
