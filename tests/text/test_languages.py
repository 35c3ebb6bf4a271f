"""What is known about a language from its code."""

import pytest

from wutherwyld.text import languages
from wutherwyld.text.plural_headers import HEADERS

NUMBERS = [0, 1, 2, 3, 5, 6, 10, 11, 12, 19, 20, 21, 22, 100, 101, 111]


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("lv", "0122220000012010"),
        ("lt", "2011112222201202"),
        ("tr", "1011111111111111"),
        ("hu", "1011111111111111"),
        ("he", "2012222222222222"),
        ("fa", "0011111111111111"),
        ("pt-BR", "0011111111111111"),
        ("pt-PT", "1011111111111111"),
        ("sr-Latn", "2011222222201202"),
        ("pl", "2011222222221222"),
        ("ar", "0123333444444554"),
        ("cy", "0123545555555555"),
        ("ja", "0000000000000000"),
        ("tlh", "1011111111111111"),
    ],
)
def test_the_order_of_plural_forms_is_fixed(language, forms):
    table = languages.usual_plurals(language).table
    assert "".join(str(languages.plural_form(table, number)) for number in NUMBERS) == forms


def test_every_rule_is_sound_and_fits_the_short_table():
    from gettext import c2py

    for header in set(HEADERS.values()):
        rule, form_for = languages.plural_rule(header), c2py(header.split("plural=")[1][:-1])
        for number in range(1200):
            assert rule.forms[languages.plural_form(rule.table, number)] == form_for(number)


def test_direction_goes_by_the_script():
    for code in ("ar", "arz", "prs", "he", "iw", "ckb", "dv", "pa-PK", "az-Arab"):
        assert languages.direction(code) == "rtl"
    for code in ("", "fr", "pa", "az", "ar-Latn", "qqq"):
        assert languages.direction(code) == "ltr"
