"""The card for one scene, and the command."""

import json

import pytest

import wutherwyld
from wutherwyld.solving import solve_scene

FORD = """
    kind item
    item rope "Rope"
    item eel "Eel"
    kind place is scene
    var gold "Gold" = 2
    var pack "Pack": list of item = [rope]
    def prospects = 10 * gold + len(pack)
    story s:
        gold = d2 * 2
        play pick([ford, inn])
        end home
    place inn "The Inn":
        gold += 5
    place ford "The Ford":
        * [pay 1 gold] Hire the boat.
        * Wade.
            if d4 == 1:
                * Hold on.
                    end lost
                * Let go of the rope.
                    pack -= rope
            else:
                pack += eel
        * [if gold > 2] Dive.
            gold += 100
            if d10 == 1:
                end lost
"""


def test_each_option_with_the_best_play_after_it(card):
    found = card(FORD, "ford")
    boat, wade = found["options"]
    assert (found["exact"], found["faults"], found["titles"]["gold"]) == (True, [], "Gold")
    assert (boat["price"], boat["changes"], boat["worth"]) == ("1 Gold", {"gold": -1}, -10)
    assert (wade["ends"], wade["random_ends"], wade["worth"]) == (0, 1 / 8, 0.5)
    assert wade["gains"] == [{"list": "pack", "item": "Eel", "chance": 0.75}]
    assert wade["losses"] == [{"list": "pack", "item": "Rope", "chance": 0.25}]
    assert (boat["never_best"], wade["never_best"]) == (True, False)


def test_no_prize_is_worth_a_lost_game(card):
    *_, dive = card(FORD, "the ford", ["gold = 3"])["options"]
    assert (dive["label"], dive["ends"], dive["never_best"]) == ("Dive.", 0.1, True)


def test_arrivals_are_averaged_and_the_scene_is_ranked(card):
    found = card(FORD, "ford", arrivals=20)
    assert found["arrivals"] == 20
    assert 0.2 < found["options"][2]["offered"] < 0.8
    among = found["among"]
    assert (among["kind"], among["danger_rank"], among["reward_rank"]) == ("place", 1, 2)
    assert [(scene["title"], scene["reward"]) for scene in among["scenes"]] == [
        ("The Ford", 0.5),
        ("The Inn", 50),
    ]


def test_a_fault_in_a_scene_has_a_test_with_the_settings(card):
    text = "var n = 1\nstory s:\n    end home\nscene split:\n    * Go.\n        > {6 / n}"
    (fault,) = card(text, "split", ["n = 0"])["faults"]
    assert fault["test"].splitlines()[1:3] == ["    n = 0", "    play split"]


def test_a_fight_under_lyrettas_house_rules_is_exact():
    found = solve_scene(wutherwyld.load("lyretta"), "deserter", [], positions=150_000)
    assert (found["exact"], found["faults"]) == (True, [])
    assert 0 < found["random_ends"] < 0.5


@pytest.fixture
def ford(story, tmp_path):
    story(FORD)
    return tmp_path / "story.wyld"


def test_the_command_in_words(cli, ford):
    whole, scene = cli("solve", ford), cli("solve", ford, "--at", "ford", "--arrivals", 3)
    assert (whole.exit_code, scene.exit_code) == (0, 0)
    assert "exact" in whole.output
    assert "Ends the game: 0% with the best play, or 12.5% choosing at random." in scene.output
    assert max(map(len, (whole.output + scene.output).splitlines())) <= 80


def test_the_command_fails_on_a_fault(cli, write):
    result = cli("solve", write("ending e\nstory s:\n    * Stop."), "--format", "json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["faults"][0]["kind"]) == (1, "no-ending")
    assert found["options"][0].keys() >= {"label", "best_win", "ends", "changes"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--at", "fjord"], "Did you mean `ford`?"),
        (["--set", "gould = 1"], "gould"),
        (["--set", "gold = true"], "error["),
        (["--set", "gold"], "error["),
        (["--arrivals", "2"], "give --at too"),
        (["--at", "lost", "--arrivals", "1", "--positions", "0"], "--positions"),
    ],
)
def test_a_mistake_gets_a_clear_message(cli, ford, arguments, message):
    result = cli("solve", ford, *arguments)
    assert result.exit_code > 0
    assert message in result.output
