"""Splits a line of code into tokens, and finds where strings and brackets close.

lark's own lexers cannot do this: strings nest inside `{...}`, names follow Unicode's
identifier rules, and a bracket means something else when it touches what precedes it.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Mistake
from wutherwyld.syntax.keywords import RESERVED

# Anything but spaces and ASCII punctuation; `_word` then checks it with `isidentifier`.
WORD = r"[^\s\x00-/:-@\[-^`{-\x7f]+"
# Only plain dice go without a count, since `D6`, `dF` and `d6kh3` are names.
DICE = re.compile(r"d[0-9]+|[0-9]+(?i:d(f|[0-9]+(k[hl][0-9]+)?))", re.ASCII)
_DASHES = "‐‑‒–—―−－"
_DASH = re.compile(rf"(?<=[0-9])[{_DASHES}][0-9]")
PRINTED_RANGE = re.compile(rf"([0-9]+)[-{_DASHES}]([0-9]+)")  # as books print one
_TOKEN = re.compile(
    rf'\s*(?:({WORD})|(\.\.|->|[-+=!<>]=|[-+*/%=<>.,:()\[\]])|(")|(#[^\n]*)|(\S)|$)'
)
_WORD, _SYMBOL, _QUOTE, _COMMENT, _STRAY = range(1, 6)  # its groups
_IN_STRING = re.compile(r'\\[^\n]|["{\n]')
_IN_CODE = re.compile(r'["\[\]{}\n]')


class Token(NamedTuple):
    """`kind` is one of the grammar's declared terminals, "symbol", or "stray"."""

    kind: str
    text: str
    start: int
    end: int


def tokens(code: str) -> list[Token]:
    found = _scan(code)
    if len(found) > limits.ITEMS and sum(t.text == "," for t in found[:-2]) >= limits.ITEMS:
        raise line_too_long(0)
    if found and found[-1].text == ":":
        found[-1] = Token("_BLOCK", *found[-1][1:])
    return found


def _scan(code: str) -> list[Token]:
    found: list[Token] = []
    at, depth, touching = 0, 0, -1
    while (match := _TOKEN.match(code, at)) and (group := match.lastindex):
        start, at = match.span(group)
        kind, text = "symbol", match[group]
        if group == _WORD:
            kind, text, length = _word(text)
            at = start + length
            if kind != "symbol" or text == "self":
                touching = at
            if kind == "stray" and _DASH.match(code, start):
                kind = "DASH"
        elif group == _QUOTE:
            touching = at = string_end(code, start, len(code))
            kind, text = "STRING", code[start:at]
        elif group == _COMMENT:
            continue
        elif group == _STRAY:
            kind = "stray"
        elif text in "([":
            depth += 1
            if depth > limits.NESTING:
                raise too_deep(start, at)
            if start == touching:
                kind = "_CALL" if text == "(" else "_INDEX"
        elif text in ")]":
            depth, touching = depth - 1, at
        found.append(tuple.__new__(Token, (kind, text, start, at)))
        if len(found) > limits.TOKENS:
            raise line_too_long(0)
    return found


@lru_cache(maxsize=4_096)
def _word(word: str) -> tuple[str, str, int]:
    """The kind, text and length of the token that a run of letters and digits begins with."""
    if word in RESERVED:
        return "symbol", word, len(word)
    if word.isascii() and word.isdigit():
        return "NUMBER", word, len(word)
    if DICE.fullmatch(word):
        return "THROW", word, len(word)
    if word.isidentifier():
        return "NAME", unicodedata.normalize("NFC", word), len(word)
    for place, character in enumerate(word):
        if not f"a{character}".isidentifier():
            return _word(word[:place]) if place else ("stray", character, 1)
    return "stray", word, len(word)


def string_end(text: str, start: int, stop: int, depth: int = 0) -> int:
    """The offset just past the string that opens at `start`."""
    at = start + 1
    while (match := _IN_STRING.search(text, at, stop)) and match[0] != "\n":
        if match.start() - start > limits.WRITTEN_TEXT:
            raise text_too_long(start)
        if match[0] == '"':
            return match.end()
        at = bracket_end(text, match.start(), stop, depth + 1) if match[0] == "{" else match.end()
    hint = 'End it with a straight " on the same line.'
    raise Mistake(Code.UNCLOSED, start, start + 1, "This string is never closed.", hint)


def bracket_end(text: str, start: int, stop: int, depth: int = 0) -> int:
    """The offset just past the insertion or tag that opens at `start`."""
    if depth > limits.NESTING:
        raise too_deep(start, start + 1)
    opener = text[start]
    closer = "}" if opener == "{" else "]"
    at, unclosed = start, 0
    try:
        while (match := _IN_CODE.search(text, at, stop)) and match[0] != "\n":
            if at - start > limits.WRITTEN_TEXT:
                raise text_too_long(start)
            at = string_end(text, match.start(), stop, depth) if match[0] == '"' else match.end()
            unclosed += (match[0] == opener) - (match[0] == closer)
            if not unclosed:
                return at
    except Mistake as inner:
        # With no closer on the line, a quote after the bracket was never meant to be inside it.
        if inner.code != Code.UNCLOSED or closer in text[start:stop].partition("\n")[0]:
            raise
    hint = f"Close it with {closer} on the same line, or write \\{opener} for the bracket itself."
    raise Mistake(Code.UNCLOSED, start, start + 1, f"This {opener} is never closed.", hint)


def too_deep(start: int, end: int) -> Mistake:
    message = f"This is nested more than {limits.NESTING} levels deep."
    return Mistake(
        Code.TOO_DEEP, start, end, message, "Move the inner part to a procedure or a def."
    )


def line_too_long(start: int) -> Mistake:
    message = f"This line is too long: a list holds at most {limits.ITEMS:,} items."
    return Mistake(Code.TOO_LARGE, start, start + 1, message, "Split it.")


def text_too_long(start: int) -> Mistake:
    message = f"This text is over {limits.TEXT:,} characters long."
    return Mistake(Code.TOO_LARGE, start, start + 1, message, "Split it.")
