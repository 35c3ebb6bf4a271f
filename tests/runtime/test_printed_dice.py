"""Tables, ranges and dice as books print them."""

import pytest

TABLES = """
    var day = 1
    table weather: d100 of text
        01-50: "Rain"
        51–99: "Fog, on day {day}"
        00: "Frogs"
    table loot: d6 * 10 + d6 of int
        11..36: 1
        41..66: 5
    table fate: 2dF + 1 of int
        -1..0: 7
        1..3: 8
"""


@pytest.mark.parametrize(
    ("expression", "dice", "shown"),
    [
        ("roll(weather)", [50], "Rain"),
        ("roll(weather)", [51], "Fog, on day 2"),
        ("roll(weather)", [100], "Frogs"),
        ("roll(loot)", [3, 6], "1"),
        ("roll(loot)", [4, 1], "5"),
        ("roll(fate)", [-1, 0], "7"),
        ("roll(fate)", [0, 0], "8"),
        ("weather[3]", [], "Rain"),
        ("every(weather)", [], "Rain, Fog, on day 2 and Frogs"),
        ("4d6kh3", [1, 6, 2, 5], "13"),
        ("2d20kl1", [17, 4], "4"),
        ("4dF", [-1, -1, 0, 1], "-1"),
        ("2D6", [3, 4], "7"),
    ],
)
def test_rolls(lines, expression, dice, shown):
    assert lines(f"day = 2\nlet got = {expression}\n> {{got}}", TABLES, dice=dice) == [shown]


def test_a_fudge_die_has_no_2(fault):
    assert fault("let x = 4dF", dice=[2]).message == "A dF is rolled here, and it cannot show 2."


def test_a_row_that_the_dice_cannot_show(fault):
    found = fault("> {loot[17]}", TABLES)
    assert found.code == "bad-index"
    assert found.hint.startswith("Its rows are 11..16, 21..26")


@pytest.mark.parametrize(("face", "shown"), [(1, "low"), (2, "low"), (3, "mid"), (6, "high")])
def test_a_match_takes_ranges(lines, face, shown):
    body = "match d6:\n    1-2:\n        > low\n    3–4:\n        > mid\n    5-6:\n        > high"
    assert lines(body, dice=[face]) == [shown]
