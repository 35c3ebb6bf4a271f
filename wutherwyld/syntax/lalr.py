"""Makes lark's parser from the grammar, and keeps its table beside Python's compiled files.

Building the table takes a fifth of a lint. lark saves it as a pickle, so it is kept only where
the code itself is: whoever can write there can already run anything. `Lark(cache=...)` has no
checksum of the table, so it may load a damaged one and then misread stories.
"""

import io
import os
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any
from zlib import crc32

import lark

from wutherwyld.project.bundled import GRAMMAR

_START = ["anytime", "arm", "declaration", "expression", "row", "statement", "tag"]
_GRAMMAR = GRAMMAR / "wyld.lark"


class _NoLexer(lark.lexer.Lexer):
    """Tokens come from `syntax.scan`, so lark need not build a lexer, or check one."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, lexer_state: object, parser_state: object) -> Iterator[lark.Token]:
        return iter(())


class _Tree(lark.Tree[lark.Token]):
    def __init__(self, rule: str, children: list[Any]) -> None:
        # lark names a rule with a Token, which is several times slower to compare than a string.
        self.data, self.children = str(rule), children


def build(*, strict: bool = False) -> lark.Lark:
    text = _GRAMMAR.read_text(encoding="utf-8")
    return lark.Lark(
        text, parser="lalr", lexer=_NoLexer, start=_START, strict=strict, tree_class=_Tree
    )


def load(kept: Path | None = None) -> lark.Lark:
    """The same parser as `build` gives, whether its table is kept, stale, damaged or missing."""
    kept = kept or Path(cache_from_source(__file__)).with_suffix(".table")
    with suppress(OSError):
        checksum, _, table = kept.read_bytes().partition(b"\n")
        if checksum == _checksum(table):
            return lark.Lark.load(io.BytesIO(table))
    parser, saved = build(), io.BytesIO()
    parser.save(saved)
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_bytes(_checksum(saved.getvalue()) + b"\n" + saved.getvalue())
        draft.replace(kept)
    return parser


def _checksum(table: bytes) -> bytes:
    """Covers a table, and all that it was made from."""
    made_from = (lark.__version__.encode(), _GRAMMAR.read_bytes(), Path(__file__).read_bytes())
    return b" ".join(b"%x" % crc32(part) for part in (*made_from, table))
