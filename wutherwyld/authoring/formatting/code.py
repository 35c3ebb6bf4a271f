"""Spaces the tokens of one logical line. Its line breaks and its strings stay as they are.

Nothing inside a string or an insertion is touched, since saves know a line by its written words.
"""

import re
from functools import lru_cache

from wutherwyld.authoring.formatting.prose import columns_of
from wutherwyld.check.lints.numbers import grouped_numbers
from wutherwyld.syntax import keywords
from wutherwyld.syntax.scan import Token, tokens

INDENT = "    "
_COMMENT_COLUMN = 40

_NO_SPACE_BEFORE = frozenset({",", ":", ")", "]", ".", ".."})
_NO_SPACE_AFTER = frozenset({"(", "[", ".", ".."})
_CLOSING_LINE = re.compile(r"\s*[)\]]")
_TOUCHING = frozenset({"_CALL", "_INDEX", "DASH"})
_ENDS_A_VALUE = keywords.VALUES | {")", "]"}
# `1-2` as a row or a branch, which spaces would turn into a subtraction.
_PRINTED_RANGE = re.compile(r"(?:^|,|\w\s)\s*[0-9]+(-)[0-9]+(?=\s*(?:[,:]|$))")
# `adjust -1` passes a negative number, and only its spacing says that it is not a subtraction.
_NEGATIVE_ARGUMENT = re.compile(r"[\w.]+\s+(-)\S")


@lru_cache(maxsize=4_096)  # stories repeat lines
def format_code(code: str, indent: str) -> str:
    """`indent` is that of the first line, which the result leaves out."""
    line = tokens(code)
    if len(line) < 2:
        return code.strip()
    tight = _tight_joints(code, line)
    written = indent + code[line[0].start : line[0].end]
    finished: list[str] = []
    # The last line of a heading must not line up with the block under it.
    hangs = line[-1].kind == "_BLOCK" and not _CLOSING_LINE.match(code.rpartition("\n")[2])
    here = indent + INDENT * hangs
    # For each open bracket, the indent of the line that it is on.
    brackets = [here] * (line[0].text in ("(", "["))
    for place, token in enumerate(line[1:], 1):
        before = line[place - 1]
        between = code[before.end : token.start]
        closed = brackets.pop() if token.text in (")", "]") else None
        # The parser takes a colon at the end of a line to mean that a bracket was left open.
        if "\n" in between and (before.text != ":" or "#" in between):
            inner = (brackets[-1] if closed is None else closed) + INDENT
            beside, *above = (part.strip() for part in between.split("\n"))
            finished.append(with_comment(written, beside))
            finished += [inner + comment for comment in above if comment]
            written = here = inner if closed is None else closed
        elif place not in tight and _is_spaced(before, token):
            written += " "
        written += code[token.start : token.end]
        if token.text in ("(", "["):
            brackets.append(here)
    return "\n".join([*finished, written]).removeprefix(indent)


def with_comment(code: str, comment: str) -> str:
    if not comment:
        return code
    return code + " " * max(2, _COMMENT_COLUMN - columns_of(code)[-1]) + comment


def _is_spaced(before: Token, token: Token) -> bool:
    if token.kind in _TOUCHING or before.kind == "DASH":
        return False
    return token.text not in _NO_SPACE_BEFORE and before.text not in _NO_SPACE_AFTER


def _tight_joints(code: str, line: list[Token]) -> set[int]:
    """The places of the tokens that follow a minus sign or a comma with no space, or are one."""
    tight = set()
    if "-" in code:
        ranges = {match.start(1) for match in _PRINTED_RANGE.finditer(code)}
        argument = _NEGATIVE_ARGUMENT.match(code)
        for place, token in enumerate(line):
            if token.text != "-":
                continue
            if token.start in ranges:
                tight |= {place, place + 1}
            elif (
                not place
                or not _ends_a_value(line[place - 1])
                or (argument and argument.start(1) == token.start and line[0].kind != "NUMBER")
            ):
                tight.add(place + 1)
    # Spacing `1,000` out would hide the mistake from lint.
    for number in grouped_numbers(code):
        tight |= {place for place, t in enumerate(line) if number.start() < t.start < number.end()}
    return tight


def _ends_a_value(token: Token) -> bool:
    return token.kind in ("NAME", "NUMBER", "THROW", "STRING") or token.text in _ENDS_A_VALUE
