"""What the API and the tools see of `anytime` options. `tests/language` has how they play."""

import pytest

from wutherwyld.debugging.looking import why_hidden

DECLARED = """
    enum luck: bad, good
    var gold = 1
    procedure pray -> luck:
        return good if d6 > 4 else bad
    anytime:
        * [needs gold > 1, "gold"] Hire a guide.
        * [pay 1 gold] Pray.
            pray
"""
MENU = '* Go.\n* [needs gold > 5, "a purse"] Ride.\n? [routine] Sure?\n* Yes.'


@pytest.fixture
def game(story_with):
    return story_with(MENU, DECLARED).start(0)


def test_they_are_marked_and_have_prices_odds_and_locks(game):
    assert [(o.label, o.price, o.anytime) for o in game.options] == [
        ("Go.", "", False),
        ("Pray.", "1 gold", True),
    ]
    assert [(o.label, o.after, o.anytime) for o in game.locked] == [
        ("Ride.", 1, False),
        ("Hire a guide.", 1, True),
    ]
    assert (game.odds(0), 3 * game.odds(1).chances["good"]) == (None, 1)


def test_why_explains_them_too(game):
    game.choose("Pray")
    assert "Pray.\n  [pay 1 gold] cannot be afforded" in why_hidden(game)[-1]
    game.choose("Go")
    assert why_hidden(game)[-1].endswith("anytime does not follow a [routine] question or an `ask`")


def test_a_fault_in_a_tag_names_the_block_and_the_menu(fault):
    found = fault("* Go.", "var n = 0\nanytime:\n    * [if 1 / n > 0] Eat.")
    assert (found.line, found.hint.count("  in ")) == (5, 2)
    assert "in anytime" in found.hint
