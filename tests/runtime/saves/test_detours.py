"""An edit around the scene in play takes back neither that scene nor any that was finished."""

import json
import tomllib
from pathlib import Path

import pytest

import wutherwyld
from tests.released import archive
from tests.runtime.saves.test_fitting import labels, notes

STORED = Path(__file__).with_name("format_3") / "detours"
SCENES = (
    '||scene gift "Gift":| gold += 100| * Take'
    '|scene inn "Inn":| gold += 10| * Sit| gold += 1| ?| * Sleep'
    "|scene road:| * Walk"
    "|var turns = 0"
)
# Two ways to the inn, so that neither can be taken for the line that was waiting.
FORKED = " if turns == 0:|  turns += 1|  play inn| elif turns < 0:|  play inn"
WEEK = "play night|? After|* Home" + SCENES + '|scene night "Night":|'


@pytest.fixture
def plays_on(opens):
    """The first option of each question to the end. At each, a save opens as the same game."""

    def plays_on(game):
        taken = []
        while not game.over:
            again = opens(game._story, game.dumps(as_json=True))
            assert (again, again.notices) == (game, [])
            taken.append(labels(game)[0])
            game.choose(0)
        return " ".join(taken)

    return plays_on


@pytest.mark.parametrize(
    ("old", "new", "rest"),
    [
        (" play gift| play inn| > Dawn.", f" play gift|{FORKED}| play road", "Home"),
        (" play gift| play inn", " play road", "Home"),
        (" play gift| play inn", " > Nothing happens.", "Home"),
        (" play gift| play inn| play road", " play gift| play road", "Walk Home"),
        (" play gift| play inn| turns += 1", " play road", "Walk Home"),
        (
            " play gift| for n in 1..2:|  play road|  play inn|  turns += n",
            " play gift| for n in 1..2:|  play road|  turns += n",
            "Walk Home",
        ),
        (" evening|procedure evening:| play gift| play inn", " play road", "Home"),
        (
            " play dusk|scene dusk:| play gift| play inn| turns += 1",
            " play road",
            "Walk Home",
        ),
    ],
    ids=[
        "nothing was left to do",
        "its line is gone",
        "its caller no longer waits",
        "after an earlier line",
        "from the start",
        "in the same turn of a loop",
        "a procedure on the way is gone",
        "a scene on the way is gone",
    ],
)
def test_the_scene_in_play_is_finished_first(refitted, plays_on, old, new, rest):
    choices = ["Take", *["Walk"] * ("for n" in old), "Sit"]
    game = refitted(WEEK + old, choices, WEEK + new)
    assert "goes" not in notes(game)
    assert (labels(game), game.value("gold")) == (["Sleep"], 111)
    assert (plays_on(game), game.value("gold")) == (f"Sleep {rest}", 111)


def test_a_rewritten_scene_starts_again_though_its_caller_was_rewritten_too(refitted, plays_on):
    new = WEEK.replace("?| * Sleep", "?| * Doze| ?| * Snore") + " play road"
    game = refitted(WEEK + " play gift| play inn", ["Take", "Sit"], new)
    assert "goes back to the start of Inn" in notes(game)
    assert (plays_on(game), game.value("gold")) == ("Sit Doze Snore Home", 111)


@pytest.mark.parametrize(
    ("old", "choices", "new", "rest"),
    [
        (" play gift| * Wait|  gold += 1", ["Take"], " play gift| * Go", "Go Home"),
        (" play gift| * Wait|  gold += 1", ["Take"], " * Go", "Go Home"),
        (
            " play gift| play cave|scene cave:| gold += 5| * Dig| ?| * Stop",
            ["Take", "Dig"],
            " play gift| play road",
            "Walk Home",
        ),
        (
            " play gift| dig|procedure dig:| gold += 5| * Dig",
            ["Take"],
            " play gift| play road",
            "Walk Home",
        ),
    ],
    ids=["its question", "all of it", "the scene in play is gone", "the procedure is gone"],
)
def test_a_call_keeps_the_scenes_that_it_finished(refitted, plays_on, old, choices, new, rest):
    game = refitted(WEEK + old, choices, WEEK + new)
    assert "goes on from an earlier point in Night" in notes(game)
    assert (plays_on(game), game.value("[gold, visits(gift)]")) == (rest, [100, 1])


def test_the_story_itself_is_never_taken_to_be_over(refitted, plays_on):
    game = refitted("play inn" + SCENES, ["Sit"], "play road" + SCENES)
    assert (plays_on(game), game.value("gold")) == ("Sleep Walk", 11)


def test_a_procedure_that_owes_a_result_starts_again(refitted, plays_on):
    story = "turns = stay()|* Home" + SCENES + "|procedure stay -> int:|"
    game = refitted(story + " play inn| return 1", ["Sit"], story + " play road| return 2")
    assert (plays_on(game), game.value("[gold, turns]")) == ("Sleep Walk Home", [11, 2])


def test_a_detour_still_waits_for_a_call_that_has_started_again(refitted, plays_on):
    story = "{}" + SCENES + "|procedure evening:| {}"
    old = story.format("evening", "play inn| turns += 1")
    game = refitted(old, ["Sit"], story.format("* Home", "* Wash"))
    assert plays_on(game) == "Sleep Wash Home"


@pytest.mark.parametrize("new", ["", "|anytime:| * [if false] Rest|  * Lie down"])
def test_a_scene_begun_by_an_anytime_option_goes_back_to_the_question(refitted, plays_on, new):
    story = "* Home" + SCENES
    old = story + "|anytime:| * [once] Rest|  play inn|  turns += 1"
    game = refitted(old, ["Rest", "Sit"], story + new)
    assert (plays_on(game), game.value("gold")) == ("Sleep Home", 11)


def test_a_scene_with_no_name_for_players_is_told_by_the_one_around_it(refitted):
    old = WEEK + " play _dream|scene _dream:| * Fly|  turns += 1"
    game = refitted(old, [], old.replace("* Fly|  turns += 1", "* Fall"))
    assert "goes back to an earlier point in Night" in notes(game)


def test_a_lost_mark_that_going_back_would_have_cleared_is_not_told(refitted):
    game = refitted("* [once] Knock|* Wait|?|* Go| gold += 1", ["Knock"], "* Ring")
    assert [notice for notice in game.notices if "goes back" not in notice] == []


def test_a_stored_save_with_each_kind_of_detour_opens(opens, plays_on):
    story = wutherwyld.load(STORED / "story.wyld")
    game = opens(story, (STORED / "save.json").read_text(encoding="utf-8"))
    assert game.notices == []
    assert (plays_on(game), game.value("gold")) == ("Sleep Wash Walk Home", 111)


def test_both_engines_fit_a_releases_lyretta_alike(javascript):
    story, files = archive.load("lyretta"), archive.files("0.2.0")
    texts = [files[name].decode() for name in files if name.startswith("saves/lyretta/")]
    saves = [text if text.startswith("{") else json.dumps(tomllib.loads(text)) for text in texts]
    games = [javascript.loads(story, save) for save in saves]
    assert any("resumes" in game.dumps() for game in games)
