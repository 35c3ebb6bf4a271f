"""What is known about a language from its code: its plural forms and its direction.

Babel is imported only for a language other than English, and never by a start from the cache.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

CODE = r"[a-z]{2,3}(-[a-z0-9]{1,8})*"
# From 100 on, a language's rule goes by a number's last two digits, so a short table holds it.
PERIOD = 100
_HEADER = r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]*);?\s*"


class PluralRule(NamedTuple):
    """Some rules have a form for fractions or for whole millions, which is left out here."""

    table: tuple[int, ...]  # the form for each number below twice `PERIOD`
    forms: tuple[int, ...]  # each one's index among a .po entry's
    forms_in_file: int

    def examples(self) -> list[int]:
        """A number for each form."""
        numbers = [*range(1, len(self.table)), 0]
        return [next(n for n in numbers if self.table[n] == f) for f in range(len(self.forms))]


ENGLISH_PLURALS = PluralRule(tuple(int(n != 1) for n in range(2 * PERIOD)), (0, 1), 2)


def plural_form(table: Sequence[int], number: int) -> int:
    size = abs(number)
    return table[size if size < PERIOD else PERIOD + size % PERIOD]


def standard_code(language: str) -> str:
    """A code as the web spells it, however it was typed: `pt-BR` for `PT_br`."""
    first, *rest = language.strip().lower().replace("_", "-").split("-")
    cases = {2: str.upper, 4: str.title}
    return "-".join([first, *(cases.get(len(part), str.lower)(part) for part in rest)])


def is_code(language: str) -> bool:
    return bool(re.fullmatch(CODE, standard_code(language), re.IGNORECASE | re.ASCII))


def is_english(language: str) -> bool:
    """A story that names no language is taken to be in English."""
    return standard_code(language).partition("-")[0] in ("", "en")


@cache
def plural_rule(header: str) -> PluralRule:
    """The rule in a .po file's `Plural-Forms`. Raises ValueError."""
    from gettext import c2py

    if not (found := re.fullmatch(_HEADER, header)):
        raise ValueError(header)
    try:
        table = tuple(map(c2py(found[2]), range(2 * PERIOD)))
    except (ArithmeticError, SyntaxError) as error:
        raise ValueError(header) from error
    if not set(table) <= set(range(int(found[1]))):
        raise ValueError(header)
    forms = tuple(sorted(set(table)))
    return PluralRule(tuple(map(forms.index, table)), forms, int(found[1]))


def plural_header(language: str) -> str:
    """The `Plural-Forms` that is usual for a language. An unknown one gets English's."""
    from babel.messages.plurals import DEFAULT_PLURAL, PLURALS

    code = standard_code(language).replace("-", "_")
    forms, rule = PLURALS.get(code) or PLURALS.get(code.partition("_")[0], DEFAULT_PLURAL)
    return f"nplurals={forms}; plural={rule};"


def usual_plurals(language: str) -> PluralRule:
    return ENGLISH_PLURALS if is_english(language) else plural_rule(plural_header(language))


def direction(language: str) -> str:
    """Whether a language is written "ltr" or "rtl"."""
    if is_english(language):
        return "ltr"
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(standard_code(language), sep="-").text_direction
    except (ValueError, UnknownLocaleError):
        return "ltr"
