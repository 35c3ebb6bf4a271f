"""A variable's `price_note` follows its prices, and is shown nowhere else."""

import pytest

RULES = """
    var air "Air" = 2:
        price_note: ", your last" if air == 1 else ""
    story dive:
        while true:
            * [pay 1 air] Breathe {title(air)}.
            * Wait.
"""


def test_it_is_worked_out_for_each_price(start):
    game = start(RULES)
    assert game.options[0].price == "1 Air"
    game.choose(0)
    assert game.text == "Air -1, now 1"
    assert (game.options[0].label, game.options[0].price) == ("Breathe Air.", "1 Air, your last")


@pytest.mark.parametrize("value", ["", " = 1"])
def test_it_outlasts_a_new_title(write, start, value):
    write(RULES.replace("= 2:", "= 1:"), "rules.wyld")
    game = start(f'use "rules.wyld"\namend var air "Gas"{value}')
    assert game.options[0].price == "1 Gas, your last"
