"""The careful player, with `prospects` and without."""

from textwrap import dedent

import pytest

import wutherwyld
from wutherwyld.search import stepping
from wutherwyld.search.rng import Rng
from wutherwyld.simulation.careful.player import CarefulPlayer
from wutherwyld.solving.budget import Budget
from wutherwyld.solving.guide import solved

ENDINGS = "ending home:\n    won: true\nending lost\nvar gold = 0\n"
either_way = pytest.mark.parametrize("prospects", ["def prospects = gold\n", ""])


@pytest.fixture
def careful(simulate):
    def careful(story, prospects="def prospects = gold\n", runs=6):
        return simulate(ENDINGS + prospects + dedent(story), "--player", "careful", "--runs", runs)

    return careful


def taken(figures):
    return {option["label"]: option["taken"] for option in figures["options"]}


def test_solving_is_given_up_soon_if_the_story_keeps_doing_new_things(load, monkeypatch):
    spent, spend = [], Budget.spend
    monkeypatch.setattr(Budget, "spend", lambda its, work: spent.append(work) or spend(its, work))
    assert solved(load(ENDINGS + dedent(COIN))._linked).walked_all
    assert solved(wutherwyld.load("wenora")._linked) is None
    assert sum(spent) < Budget(30_000).work / 5


COIN = """
    story s:
        * [for call in 1..2] Call {call}
            end home if d2 == call else lost
"""


@either_way
def test_it_cannot_call_a_coin(careful, prospects):
    """A player that saw the dice would win every game."""
    assert 0.25 < careful(COIN, prospects, runs=30)["win_rate"] < 0.75


@either_way
def test_its_choice_is_the_same_whatever_the_dice_will_show(load, prospects):
    code = load(ENDINGS + prospects + dedent(COIN))._linked
    story, choices, wins = code.rebuilt(silent=True), set(), set()
    for seed in range(12):
        machine = stepping.begin(code, seed)
        choices.add(place := CarefulPlayer(story, Rng(0))(machine))
        wins.add(machine.after(machine.options[place]).won)
    assert len(choices) == 1
    assert wins == {True, False}


def test_it_does_not_imagine_calling_a_later_coin(careful):
    story = """
        story s:
            * Guess
                * [for call in 1..6] Call {call}
                    gold += 12 if d6 == call else 0
            * Take five
                gold += 5
            end home
    """
    assert taken(careful(story))["Take five"] == 6


@either_way
def test_it_takes_the_better_odds(careful, prospects):
    story = """
        story s:
            * Jump
                end home if d6 > 4 else lost
            * Climb
                end home if d6 > 2 else lost
    """
    assert taken(careful(story, prospects))["Climb"] == 6


@either_way
def test_it_prefers_a_long_shot_to_giving_up(careful, prospects):
    story = """
        story s:
            * Give up
                gold += 100
                end lost
            * Try
                end home if d1000 == 1 else lost
    """
    assert taken(careful(story, prospects, runs=4))["Try"] == 4


@either_way
def test_it_sees_a_trap_beyond_the_next_question(careful, prospects):
    story = """
        story s:
            * Take the idol
                gold += 10
            * Leave it
            ? Go on?
            * Yes
            ? Which way?
            * Left
            * Right
            end lost if gold > 0 else home
    """
    assert careful(story, prospects)["win_rate"] == 1


@either_way
def test_it_gets_through_menus_that_can_be_cycled(careful, prospects):
    story = """
        var looks = 0
        story s:
            for room in 1..3:
                while true:
                    * Wait
                    * Look about
                        looks += 1
                    * Open the pack
                        * Shut it
                    * [for door in 1..3] Door {door}
                        if door != room:
                            end lost
                        break
            end home
    """
    figures = careful(story, prospects, runs=3)
    assert figures["win_rate"] == 1
    assert figures["length"]["most"] < 10


@either_way
def test_it_does_not_wait_for_ever_to_put_off_a_loss(careful, prospects):
    story = """
        story s:
            while true:
                * Wait
                * Go
                    end lost
    """
    assert careful(story, prospects, runs=1)["endings"] == {"lost": 1}


@pytest.mark.parametrize(
    "talk", ["* Goodbye", "while true:\n        * Again\n        * Goodbye\n            break"]
)
def test_an_ending_that_asks_questions_counts_as_its_result(careful, talk):
    story = f"ending given_up:\n    {talk}\n" + dedent("""
        story s:
            * Give up
                gold += 100
                end given_up
            * Gamble
                end home if d2 == 1 else given_up
    """)
    figures = careful(story)
    assert taken(figures)["Gamble"] == 6
    assert [row["label"] for row in figures["losses"]["options"]] == ["Gamble"]


def test_it_does_not_hoard_for_ever(careful):
    story = """
        story s:
            while true:
                * Dig
                    gold += 1
                * Go
                    end home
    """
    assert careful(story, runs=1)["endings"] == {"home": 1}


def test_it_takes_only_the_preparations_that_help(careful):
    story = """
        var held: list of int = []
        story s:
            while true:
                * [for n in [5, -1, 3, -2, 0]] Toggle {n}
                    held = [h for h in held if h != n] if n in held else held + [n]
                * Face the toll
                    gold = sum(held) - 100 - d6
                    held = []
                    break
            for day in 1..8:
                * Walk
    """
    figures = careful(story, "def prospects = gold + sum(held)\n", runs=3)
    assert taken(figures)["Toggle ..."] == 3 * 2


def test_it_varies_between_equal_options_but_keeps_to_a_routine(careful):
    counts = taken(careful("story s:\n    * A\n    * B\n    ? [routine] And?\n    * C\n    * D\n"))
    assert 0 < counts["A"] < 6
    assert counts["C"] == 6


@either_way
def test_it_meets_the_faults_that_a_person_would(careful, prospects):
    story = "story s:\n    * Give up\n        end lost\n    * Go on\n        gold = 1 / gold\n"
    assert careful(story, prospects)["errors"] == 6


def test_a_fault_in_prospects_is_an_error_with_its_place(careful):
    (fault,) = careful(COIN, "def prospects = 1 / gold\n")["faults"]
    assert fault["place"] == "story.wyld:5"


def test_it_keeps_up_when_silent_play_goes_differently(careful):
    story = """
        def turn = vary("a", "b")
        var kept = ""
        story s:
            > {turn}
            kept = turn
            * [if kept == "a"] Lose early
                end lost
            * Win
                end home
            * Lose
                end lost
    """
    assert careful(story)["win_rate"] == 1
