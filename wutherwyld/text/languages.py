"""What is known about a language from its code: its plural forms, its script and its kin.

Babel is imported only for a language other than English, and never by a start from the cache.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from wutherwyld.text.plural_headers import ENGLISH_HEADER, HEADERS

CODE = r"[a-z]{2,3}(-[a-z0-9]{1,8})*"
# From 100 on, a language's rule goes by a number's last two digits, so a short table holds it.
PERIOD = 100
_HEADER = r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]*);?\s*"
# What a POSIX locale's name adds after `@`, where the web has another word for it.
_MODIFIERS = {"latin": "latn", "cyrillic": "cyrl", "arabic": "arab", "devanagari": "deva"}
_MODIFIERS |= {"ijekavian": "ijekavsk", "ijekavianlatin": "latn-ijekavsk", "euro": ""}
_CHARSET = re.compile(r"\.(utf|iso|koi|cp|euc|gb|big|windows)[\w-]*(?=@|$)")
_RIGHT_TO_LEFT = {"Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}
# What Windows saves a language in when it does not use Unicode. The rest have Windows-1252.
_CODE_PAGES = {
    "windows-1250": "bs cs hr hu pl ro sk sl sq sr-Latn",
    "windows-1251": "be bg kk ky mk mn ru sr tt uk",
    "windows-1253": "el",
    "windows-1254": "az tr",
    "windows-1255": "he",
    "windows-1256": "ar fa ur",
    "windows-1257": "et lt lv",
    "windows-1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp936": "zh",
    "cp949": "ko",
    "cp950": "zh-Hant zh-HK zh-TW",
}


class PluralRule(NamedTuple):
    """Some rules have a form for fractions or for whole millions, which is left out here."""

    table: tuple[int, ...]  # the form for each number below twice `PERIOD`
    forms: tuple[int, ...]  # each one's index among a .po entry's
    forms_in_file: int


ENGLISH_PLURALS = PluralRule(tuple(int(n != 1) for n in range(2 * PERIOD)), (0, 1), 2)


def plural_form(table: Sequence[int], number: int) -> int:
    size = abs(number)
    return table[size if size < PERIOD else PERIOD + size % PERIOD]


def plural_examples(table: Sequence[int]) -> list[int]:
    """A number for each form."""
    numbers = [*range(1, len(table)), 0]
    return [next(n for n in numbers if table[n] == form) for form in range(max(table) + 1)]


def standard_code(language: str) -> str:
    """A code as the web spells it: `pt-BR` for `PT_br`, and `sr-Latn-RS` for `sr_RS@latin`."""
    name, _, modifier = _CHARSET.sub("", language.strip().lower()).partition("@")
    # Android writes `pt-rBR` and `b+sr+Latn`.
    first, *rest = re.split("[-_+]", re.sub(r"^b\+|(?<=-)r(?=[a-z]{2}$)", "", name))
    for part in filter(None, _MODIFIERS.get(modifier, modifier).split("-")):
        rest.insert(0 if len(part) == 4 else len(rest), part)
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
    return next(filter(None, map(HEADERS.get, _ever_shorter(language))), ENGLISH_HEADER)


def usual_plurals(language: str) -> PluralRule:
    return ENGLISH_PLURALS if is_english(language) else plural_rule(plural_header(language))


def code_page(language: str) -> str:
    """The likeliest encoding of a file in a language, if it is not Unicode."""
    pages = {code: page for page, codes in _CODE_PAGES.items() for code in codes.split()}
    return next(filter(None, map(pages.get, _ever_shorter(language))), "windows-1252")


def direction(language: str) -> str:
    """Whether a language is written "ltr" or "rtl"."""
    is_reversed = not is_english(language) and _in_full(language)[1] in _RIGHT_TO_LEFT
    return "rtl" if is_reversed else "ltr"


def codes_for(language: str) -> list[str]:
    """The codes whose files serve a language, the best first: `fr-CA`, then `fr`, then `fr-FR`.

    All have its script, so `sr` does not serve `sr-Latn`.
    """
    first, script, region = _in_full(language)
    general, usual = [f"{first}-{script}", first], _in_full(f"{first}-{script}")[2]
    kin = [*(f"{code}-{region}" for code in general), *general, f"{first}-{usual}"]
    same_script = (code for code in kin if is_code(code) and _in_full(code)[1] == script)
    return [*dict.fromkeys([language, *same_script])]


def _ever_shorter(language: str) -> list[str]:
    parts = standard_code(language).split("-")
    return ["-".join(parts[:count]) for count in range(len(parts), 0, -1)]


def _in_full(language: str) -> tuple[str, str, str]:
    """A code's language, script and region. Those that it leaves out are the likeliest, or ""."""
    from babel.core import get_global

    def split(code: str) -> tuple[str, str, str]:
        found = re.match(r"([a-z]*)(?:-([A-Z][a-z]{3}))?(?:-([A-Z]{2}|\d{3})\b)?", code)
        assert found
        return found[1], found[2] or "", found[3] or ""

    first, script, region = split(standard_code(language))
    meant = get_global("language_aliases").get(first, first).partition("_")[0]
    known = map(get_global("likely_subtags").get, (f"{meant}_{script or region}", meant))
    _, usual_script, usual_region = split(standard_code(next(filter(None, known), "")))
    return first, script or usual_script, region or usual_region
