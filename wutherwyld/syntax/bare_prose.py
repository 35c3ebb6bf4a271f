"""Recognises prose that has lost its marker."""

import re

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Mistake
from wutherwyld.syntax.keywords import DECLARATIONS


def is_sentence(code: str) -> bool:
    """Whether a line that is not code reads like prose that lost its marker."""
    code = re.sub(r"\{\w+\}", "it", code[:2000])
    words = code.split()
    if not words or re.search(r"[=<>{}\[\]_+]|\w[.(]\w|\d ?[-*/] ?\d", code):
        return False
    if code[0] in "\"“'‘«—–-" or (code[-1] in ".!?…。！？" and not code.endswith("..")):
        return True
    if code[-1] == ":":
        return code[0].isupper() and len(words) > 3 and '"' not in code
    if code[0].isupper():
        return True
    # Code never has three plain words running.
    plain = r"[^\W\d][^\W\d']*(?:'\w+)?,?"
    return (
        '"' not in code
        and bool(re.search(rf"(?:^| ){plain} {plain} {plain}", code))
        and words[0] not in DECLARATIONS
    )


def bare_prose(start: int, end: int) -> Mistake:
    message, hint = "This looks like prose, but has no marker.", "Start prose with > and a space."
    return Mistake(Code.BARE_PROSE, start, end, message, hint)
