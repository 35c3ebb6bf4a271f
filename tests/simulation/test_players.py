"""The players that take the best odds."""

import pytest

RIVER = """
    enum result: fails, works
    var gold = 0
    def prospects = gold
    procedure attempt(least: int) -> result:
        return works if d6 >= least else fails
    story s:
        * Wade
            if attempt(2) == works:
                gold += 1
        * Dive
            if attempt(4) == works:
                gold += 50
        ? And then?
        * Leave the purse
        * Take the purse
            gold += 1
        ? [routine] Go on?
        * Yes
        * No
"""


@pytest.fixture
def taken(simulate):
    def taken(player):
        figures = simulate(RIVER, "--player", player, "--runs", 12, "--jobs", 1)
        return {option["label"]: option["taken"] for option in figures["options"]}

    return taken


def test_the_odds_player_takes_the_best_odds_and_the_usual_answer_and_otherwise_any(taken):
    counts = taken("odds")
    assert (counts["Wade"], counts["Yes"]) == (12, 12)
    assert 0 < counts["Take the purse"] < 12


def test_careful_odds_is_careful_only_where_there_are_no_odds(taken):
    assert taken("careful")["Dive"] == 12
    counts = taken("careful-odds")
    assert (counts["Wade"], counts["Take the purse"]) == (12, 12)
