"""Words a syntax error for a writer, from the table of common mistakes in the files beside this.

Only code that the grammar has refused is looked up, so a pattern need not be exact. The first row
that fits is used. In a message or a hint, $name is a group of the pattern; $snake is the group
`words` made into one name; and $lower and $digits are the group `at`, in small letters and with
only its digits.
"""

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Mistake
from wutherwyld.syntax import keywords
from wutherwyld.syntax.bare_prose import is_sentence
from wutherwyld.syntax.scan import Token

_LONGEST = 200  # characters that a pattern is tried on, since it may backtrack
_STOP = "‸"
_NOT_A_KIND = "|".join(keywords.DECLARATIONS | keywords.CONTROL)
_SHORTHAND = {
    "<kind>": rf"(?!(?:{_NOT_A_KIND})\b)(?P<kind>\w+) ",  # the first word of a thing
    "<reserved>": rf"(?:{'|'.join(keywords.RESERVED)})\b",
}


class Row(NamedTuple):
    pattern: str  # a regex; its group `at`, if it has one, is underlined
    message: str
    hint: str
    where: Collection[str] = ()  # the rules of the grammar that it is for; by default, all
    code: str = Code.SYNTAX
    expects: str = ""  # a token that the parser must have been ready for
    unless: str = ""  # and one that it must not have been
    sentence: bool = False  # whether the code must read like prose


@cache
def _table() -> dict[str, Any]:
    import tomllib  # only a faulty story waits for it

    files = (Path(__file__).with_name(name) for name in ("lines.toml", "tokens.toml"))
    return tomllib.loads("".join(file.read_text(encoding="utf-8") for file in files))


@cache
def rows(section: str, rule: str) -> list[Row]:
    found = []
    for row in (Row(**fields) for fields in _table()[section]):
        if rule in row.where or not row.where:
            pattern = re.sub(r"(?<!\?P)<\w+>", lambda short: _SHORTHAND[short[0]], row.pattern)
            found.append(row._replace(pattern=pattern))
    return found


def in_whole_line(code: str, rule: str) -> Mistake | None:
    """What the writer of a refused line most likely meant, with offsets from its start."""
    for row in rows("line", rule) if len(code) <= _LONGEST else ():
        if match := re.fullmatch(row.pattern, code):
            groups = match.groupdict("")
            return _worded(row, *match.span("at" if "at" in groups else 0), groups)
    return None


def at_token(
    code: str, line: list[Token], place: int, expected: Collection[str], rule: str
) -> Mistake:
    """The mistake in some code that the parser gave up on at token `place`."""
    stop = line[place].start if line[place:] else len(code)
    before = code[:stop].rstrip() if line else ""  # it may hold nothing but a comment
    if len(before) > _LONGEST:
        before = before[: _LONGEST // 2] + before[-_LONGEST // 2 :]
    marked = before + _STOP + code[stop : stop + _LONGEST]
    row, match = next(
        (row, match)
        for row in rows("token", rule)
        if (not row.expects or row.expects in expected) and row.unless not in expected
        if (match := re.search(row.pattern, marked)) and (not row.sentence or is_sentence(code))
    )
    if not line:
        return _worded(row, -1, len(code) + 1, {"code": code})
    token, groups = line[min(place, len(line) - 1)], match.groupdict("")
    start, end = token.start, token.end
    if row.code == Code.BARE_PROSE:
        start, end = 0, len(code)
    elif "at" in groups:
        head, _, tail = match["at"].rpartition(_STOP)
        start, end = len(code[:stop].rstrip()) - len(head) if head else stop, stop + len(tail)
    elif row.code == Code.UNKNOWN_TAG:
        start, end = -1, len(code) + 1
    elif (place or rule == "expression") and (sign := _foreign_sign(code, line, place, rule)):
        return sign
    values = {
        "code": code,
        "token": token.text,
        "last": line[place - 1].text,
        "form": _form(line[0].text, rule),
        "character": f"U+{ord(token.text[0]):04X} ({_name_of(token.text[0])})",
        "plain": unicodedata.normalize("NFKC", token.text),
    }
    return _worded(row, start, end, groups | values | {"at": code[start:end]})


def _worded(row: Row, start: int, end: int, values: dict[str, str]) -> Mistake:
    at = values.get("at", "")
    values["snake"] = "_".join(re.findall(r"\w+", values.get("words", "").lower()))
    values["lower"], values["digits"] = at.lower(), re.sub(r"\D", "", at)
    message, hint = (Template(text).substitute(values) for text in (row.message, row.hint))
    return Mistake(Code(row.code), start, end, message, hint)


def _foreign_sign(code: str, line: list[Token], place: int, rule: str) -> Mistake | None:
    if place == len(line):
        return None
    token, before, signs = line[place], line[place - 1], _table()["signs"]
    # The parser may have taken the first part of the sign for one of ours.
    for start in (before.start, token.start) if before.end == token.start else (token.start,):
        for sign in sorted(signs, key=len, reverse=True):
            end = start + len(sign)
            if code.startswith(sign, start) and end >= token.end:
                if sign == "|" and rule == "expression":
                    return None  # more likely ink's alternatives, which the table has a row for
                message = f"Wyld has no `{sign}`{' here' * sign.isalpha()}."
                return Mistake(Code.SYNTAX, start, end, message, f"Write `{signs[sign]}`.")
    return None


def _form(first: str, rule: str) -> str:
    """An example of the line that the writer seems to be after."""
    is_a_tag = first in ("pay", "needs")
    if (
        first in (forms := _table()["forms"])
        and is_a_tag == (rule == "tag")
        and rule != "expression"
    ):
        return f"Write it like this: {forms[first]}"
    return str(_table()["otherwise"][rule])


def _name_of(character: str) -> str:
    return unicodedata.name(character, "a control character").lower()
