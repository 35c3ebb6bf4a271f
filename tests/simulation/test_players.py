"""How the players weigh a roll."""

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


@pytest.mark.parametrize("prospects", ["", "def prospects = 0"])
@pytest.mark.parametrize(("roll", "best"), [("4dF >= 4", "Coin"), ("4dF < 4", "Fudge")])
def test_the_careful_player_rolls_true_fudge_dice(simulate, prospects, roll, best):
    story = f"""
        {prospects}
        ending home:
            won: true
        ending dead
        story s:
            * Fudge
                end home if {roll} else dead
            * Coin
                end home if d2 == 1 else dead
    """
    figures = simulate(story, "--player", "careful", "--runs", 10, "--jobs", 1)
    assert {option["label"]: option["taken"] for option in figures["options"]}[best] == 10


@pytest.mark.parametrize("player", ["odds", "careful-odds"])
@pytest.mark.parametrize(
    ("escape", "safe", "best"),
    [
        ("end dead", 4, "Walk"),
        ("end dead", 6, "Walk"),
        ("end home", 2, "Leap"),
        ("goto elsewhere", 3, "Walk"),
        ("goto elsewhere", 5, "Leap"),
    ],
)
def test_a_roll_that_ends_the_game_is_the_worst_or_the_best(simulate, player, escape, safe, best):
    story = f"""
        enum result: fails, works
        ending home:
            won: true
        ending dead
        scene elsewhere:
            > Fog.
        procedure leap -> result:
            if d6 > 2:
                {escape}
            return works if d2 == 1 else fails
        procedure walk -> result:
            return works if d6 >= {safe} else fails
        scene edge:
            * Leap
                let how = leap()
            * Walk
                let how = walk()
        story s:
            play edge
            end dead
    """
    figures = simulate(story, "--player", player, "--runs", 4, "--jobs", 1)
    assert {option["label"]: option["taken"] for option in figures["options"]}[best] == 4
