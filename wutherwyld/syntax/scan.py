"""Splits a line of code into tokens, and finds where strings and brackets close.

lark's own lexers cannot do this: strings nest inside `{...}`, names follow Unicode's
identifier rules, and a bracket means something else when it touches what precedes it.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from wutherwyld.syntax import limits
from wutherwyld.syntax.diagnostics import Mistake

RESERVED = frozenset(
    {"and", "or", "not", "in", "true", "false", "none", "self", "on"}
    | {"if", "elif", "else", "for", "while", "match", "let", "return", "break", "pass"}
)

# Anything but spaces and ASCII punctuation; `isidentifier` has the last word.
WORD = r"[^\s\x00-/:-@\[-^`{-\x7f]+"
DICE = re.compile(r"([0-9]*)d([0-9]+)")
_TOKEN = re.compile(
    rf'\s*(?:({WORD})|(\.\.|->|[-+=!<>]=|[-+*/%=<>.,:()\[\]])|(")|(#[^\n]*)|(\S)|$)'
)
_IN_STRING = re.compile(r'\\[^\n]|["{\n]')
_IN_CODE = re.compile(r'["\[\]{}\n]')


class Token(NamedTuple):
    """`kind` is one of the grammar's declared terminals, "symbol", or "stray"."""

    kind: str
    text: str
    start: int
    end: int


def tokens(code: str) -> list[Token]:
    found = list(_scan(code))
    if len(found) > limits.ITEMS and sum(t.text == "," for t in found[:-2]) >= limits.ITEMS:
        raise too_long(0)
    if found and found[-1].text == ":":
        found[-1] = found[-1]._replace(kind="_BLOCK")
    return found


def _scan(code: str) -> Iterator[Token]:
    at, depth, touching = 0, 0, -1
    for _ in range(limits.TOKENS):
        match = _TOKEN.match(code, at)
        if match is None or match.lastindex is None:
            return
        start, at = match.span(match.lastindex)
        word, symbol, quote, comment, stray = match.groups()
        if word:
            token = _word(word, start)
            at = token.end
            if token.kind != "symbol" or word == "self":
                touching = at
            yield token
        elif quote:
            touching = at = string_end(code, start, len(code))
            yield Token("STRING", code[start:at], start, at)
        elif symbol in ("(", "["):
            depth += 1
            if depth > limits.NESTING:
                raise too_deep(start, at)
            tight = "_CALL" if symbol == "(" else "_INDEX"
            yield Token(tight if start == touching else "symbol", symbol, start, at)
        elif not comment:
            if symbol in (")", "]"):
                depth, touching = depth - 1, at
            yield Token("symbol" if symbol else "stray", symbol or stray, start, at)
    raise too_long(0)


def _word(word: str, start: int) -> Token:
    end = start + len(word)
    if word in RESERVED:
        return Token("symbol", word, start, end)
    if word.isascii() and word.isdigit():
        return Token("NUMBER", word, start, end)
    if DICE.fullmatch(word):
        return Token("THROW", word, start, end)
    if word.isidentifier():
        return Token("NAME", unicodedata.normalize("NFC", word), start, end)
    for place, character in enumerate(word):
        if not f"a{character}".isidentifier():
            if place:
                return _word(word[:place], start)
            return Token("stray", character, start, start + 1)
    return Token("stray", word, start, end)


def string_end(text: str, start: int, stop: int, depth: int = 0) -> int:
    """The offset just past the string that opens at `start`."""
    at = start + 1
    while (match := _IN_STRING.search(text, at, stop)) and match[0] != "\n":
        if match.start() - start > limits.WRITTEN_TEXT:
            raise too_wordy(start)
        if match[0] == '"':
            return match.end()
        at = bracket_end(text, match.start(), stop, depth + 1) if match[0] == "{" else match.end()
    hint = 'End it with a straight " on the same line.'
    raise Mistake("unclosed", start, start + 1, "This string is never closed.", hint)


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
                raise too_wordy(start)
            at = string_end(text, match.start(), stop, depth) if match[0] == '"' else match.end()
            unclosed += (match[0] == opener) - (match[0] == closer)
            if not unclosed:
                return at
    except Mistake as inner:
        # With no closer on the line, a quote after the bracket was never meant to be inside it.
        if inner.code != "unclosed" or closer in text[start:stop].partition("\n")[0]:
            raise
    hint = f"Close it with {closer} on the same line, or write \\{opener} for the bracket itself."
    raise Mistake("unclosed", start, start + 1, f"This {opener} is never closed.", hint)


def too_deep(start: int, end: int) -> Mistake:
    message = f"This is nested more than {limits.NESTING} levels deep."
    return Mistake("too-deep", start, end, message, "Move the inner part to a procedure or a def.")


def too_long(start: int) -> Mistake:
    message = f"This line is too long: a list holds at most {limits.ITEMS:,} items."
    return Mistake("too-large", start, start + 1, message, "Split it.")


def too_wordy(start: int) -> Mistake:
    message = f"This text is over {limits.TEXT:,} characters long."
    return Mistake("too-large", start, start + 1, message, "Split it.")
