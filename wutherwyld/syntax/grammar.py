"""Runs lark over one logical line."""

from enum import Enum
from functools import cache, lru_cache
from typing import Any

import lark

from wutherwyld.syntax import keywords, lalr, mistakes
from wutherwyld.syntax.scan import Token, tokens

# The shape of each tree is set by its rule in the grammar, which no type can follow.
Parsed = Any

# Before one of these, or alone, a keyword that could be a name is one: `end = 3`.
_AFTER_A_NAME = frozenset({"=", "+=", "-=", ".", ":", "_BLOCK", "_INDEX"})


class Context(Enum):
    """Where a line stands: the rule that reads it, and the words that are keywords there."""

    DECLARATION = "declaration", keywords.DECLARATIONS | keywords.LINKS
    RENAMING = "declaration", keywords.RENAMING  # apart, since a story may have `kind renamed`
    ANYTIME = "anytime", keywords.ANYTIME  # likewise
    ROW = "row", frozenset[str]()
    MEMBER = "statement", keywords.STATEMENTS | keywords.MEMBERS
    STATEMENT = "statement", keywords.STATEMENTS
    TEST = "statement", keywords.STATEMENTS | keywords.DIRECTIONS
    ARM = "arm", frozenset[str]()
    TAG = "tag", keywords.OPTION_TAGS | keywords.QUESTION_TAGS
    EXPRESSION = "expression", frozenset[str]()

    __hash__ = object.__hash__  # Enum's own is written in Python, and this is a cache's key

    def __init__(self, rule: str, words: frozenset[str]) -> None:
        self.rule = rule
        self.keywords = (words | {"of"}) - keywords.RESERVED  # the scanner marks reserved words


@cache
def _parser() -> tuple[lark.Lark, dict[str, str]]:
    parser = lalr.load()
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


# Stories repeat lines (`setback:`, `health -= 1`), and an editor repeats whole files.
@lru_cache(maxsize=16_384)
def parse(code: str, context: Context) -> tuple[Parsed, list[Token]]:
    """A line's tree and its tokens. A leaf's `start_pos` is its place among the tokens.

    Raises `Mistake`.
    """
    line, words = tokens(code), context.keywords
    shape = tuple(
        [text if kind == "symbol" or text in words else kind for kind, text, _, _ in line]
    )
    try:
        return _parse_shape(shape, context), line
    except lark.UnexpectedToken as error:
        place = len(line) if error.token.type == "$END" else error.token.start_pos
        raise mistakes.at_token(code, line, place, error.expected, context.rule) from None


# Most lines differ from an earlier one only in their names and numbers, so lark sees few.
@lru_cache(maxsize=4_096)
def _parse_shape(shape: tuple[str, ...], context: Context) -> Parsed:
    parser, terminals = _parser()
    state: Any = parser.parse_interactive(start=context.rule)
    keyword = False
    for place, word in enumerate(shape):
        kind = terminals.get("(" if keyword and word == "_CALL" else word, word)
        keyword = word in context.keywords
        if keyword:
            expected, following = state.choices(), shape[place + 1 : place + 2]
            if kind not in expected or ("NAME" in expected and _AFTER_A_NAME.issuperset(following)):
                kind, keyword = "NAME", False
        state.feed_token(lark.Token(kind, word, place))
    return state.feed_eof()
