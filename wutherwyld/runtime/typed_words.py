"""Reads what a player typed, whatever the keyboard did to it."""

import re
import unicodedata

from wutherwyld.diagnostics.limits import LARGEST, SMALLEST
from wutherwyld.runtime.operations import charge_text
from wutherwyld.runtime.state import State
from wutherwyld.runtime.symbols import Lookup
from wutherwyld.text.emphasis import unmarked

# Accents, the optional vowel points of Hebrew and Arabic, and the selectors of an emoji's style.
# Other marks spell another word, as in Hindi and Japanese.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670\ufe00-\ufe0f]"
)
# Unicode does not take these apart.
_LETTERS = {"Æ": "AE", "Đ": "D", "Ħ": "H", "Ł": "L", "Ø": "O", "Œ": "OE"}
_QUOTES = re.compile('["`«´»ʼ‘-‟′″‹›「-』]')
_DASHES = re.compile("[-‐-―−－]+")
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words.
_UNSPACED = re.compile(
    "[\u0e00-\u0e4f\u0e80-\u0ecf\u1000-\u103f\u1780-\u17df\u3040-\u30ff\u3400-\u9fff"
    "\U00020000-\U0003ffff]"
)
_NUMBER = re.compile(r"(?:(-) |[+＋] )?(\d{1,40})")


def alike(m: State, one: str, other: str) -> bool:
    return _folded(charge_text(m, one)) == _folded(charge_text(m, other))


def mentions(m: State, text: str, words: str) -> bool:
    whole, part = _folded(charge_text(m, text)), _folded(charge_text(m, words))
    return part != "" and f" {part} " in f" {whole} "


def number(m: State, text: str, otherwise: int) -> int:
    found = _NUMBER.fullmatch(_words(unmarked(charge_text(m, text))))
    value = int((found[1] or "") + found[2]) if found else otherwise
    return value if SMALLEST <= value <= LARGEST else otherwise


def _folded(text: str) -> str:
    # Quotes go before NFKD too, which would turn a lone acute accent into a space.
    plain = unicodedata.normalize("NFKD", _QUOTES.sub("'", unmarked(text)))
    # Small letters first, so that both ẞ and ß become SS.
    capitals = _ACCENTS.sub("", _QUOTES.sub("'", plain)).lower().upper()
    return _words(unicodedata.normalize("NFC", capitals))


def _words(text: str) -> str:
    """Each word and each sign of a text, with one space between them."""
    return " ".join(_DASHES.sub("-", text).translate(_SPACED).split())


def _spaced(code: int) -> str:
    character = chr(code)
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    if category == "Cc" or category[0] == "Z":
        return " "
    if category[0] in "LMN" and not _UNSPACED.match(character):
        return _LETTERS.get(character, character)
    return f" {character} "


_SPACED = Lookup(_spaced)
