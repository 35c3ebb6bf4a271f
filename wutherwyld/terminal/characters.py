"""Fits text to the characters that a terminal has."""

import os
import sys
import unicodedata

from wutherwyld.diagnostics.printable import readable

# Where anyascii's choice would mislead: it makes one hyphen of a dash, a double rule and a dot.
_STAND_INS = {"«": '"', "»": '"', "—": "--", "═": "=", "·": ".", "×": "x", "→": "->"}


def terminal_encoding() -> str:
    # Python writes UTF-8 in the C locale, but whoever asks for that locale by name means ASCII.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        if not {"PYTHONIOENCODING", "PYTHONUTF8"} & os.environ.keys():
            return "ascii"
    return sys.stdout.encoding or "utf-8"


def fitted(text: str, encoding: str) -> str:
    """Text that the terminal can show and will not obey."""
    text = readable(text)
    if _can_show(text, encoding):
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(c if _can_show(c, encoding) else _stand_in(c) for c in composed)


def _can_show(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True


def _stand_in(character: str) -> str:
    from anyascii import anyascii

    # Letters of other scripts are not spelled out, since their readers could not read the result.
    is_western = unicodedata.name(character, "").startswith(("LATIN", "BOX", "MINUS"))
    is_spelled = is_western or unicodedata.category(character).startswith("P")
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or unaccented or (anyascii(character) if is_spelled else "?")
