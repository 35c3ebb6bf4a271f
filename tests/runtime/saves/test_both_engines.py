"""Saves pass between Python and the page's engine. The tests of edits use both engines too."""

import json
import random
import unicodedata
from contextlib import suppress

import pytest

import wutherwyld
from tests.runtime.saves.test_files import FORMAT_1, FORMAT_2, FORMAT_3, edited_by_hand
from wutherwyld import PlayError, SaveError


@pytest.fixture(scope="module")
def fair():
    story = wutherwyld.load(FORMAT_1 / "story.wyld")
    return story, story.restore(FORMAT_1 / "save.toml").dumps(as_json=True)


@pytest.mark.parametrize("name", ["lyretta", "wenora"])
def test_a_game_goes_back_and_forth_unchanged(javascript, name):
    story, chance = wutherwyld.load(name), random.Random(1)
    game = passed = story.start(1)
    for _ in range(15):
        if not game.over:
            choices = []
            save = passed.dumps(as_json=True)
            while len(choices) < 5 and not game.over:
                choices.append(chance.randrange(len(game.options)))
                game.choose(choices[-1])
            passed = story.loads(javascript.open(story, save, choices)["saves"][-1])
            assert (passed, passed.notices, passed.text) == (game, [], game.text)


def test_a_save_opens_in_a_translation_and_back(javascript):
    english, french = (wutherwyld.load("wenora", language=each) for each in (None, "fr"))
    game = english.start(1)
    for story in (french, english) * 3:
        game.choose(0)
        restored = javascript.loads(story, game.dumps(as_json=True))
        assert (restored.notices, len(restored.options)) == ([], len(game.options))
        assert restored.options != game.options
        game = restored


def test_the_saves_that_every_release_must_open(javascript, fair):
    assert javascript.loads(*fair).notices == []
    save = (FORMAT_2 / "save.json").read_text(encoding="utf-8")
    assert javascript.loads(wutherwyld.load(FORMAT_2 / "story"), save).notices == []
    save = (FORMAT_3 / "save.json").read_text(encoding="utf-8")
    for story in ("story.wyld", "reworded/story.wyld"):
        assert javascript.loads(wutherwyld.load(FORMAT_3 / story), save).notices == []


def test_values_and_names_that_javascript_treats_specially(javascript, load):
    story = load("""
        var numbers = [9007199254740991, 9007199254740992, -9223372036854775807 - 1]
        var words = ["@12", "@", "@@", "@none", "😀", "</script>"]
        thing constructor:
            var __proto__ = 0
            var toString = 0
        story s:
            let __proto__ = 9223372036854775807
            constructor.toString += 1
            constructor.__proto__ += 1
            while true:
                * [once] [for n in numbers] {n} {__proto__} {words}
                * Wait.
    """)
    game = story.start(2**64 - 1)
    game.choose(1)
    assert javascript.loads(story, game.dumps(as_json=True)) == game


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda _: " \n", "empty"),
        (lambda _: "null", "no `format`"),
        (lambda _: "[1]", "no `format`"),
        (lambda _: "<!doctype html>", "not a save"),
        (lambda _: (FORMAT_1 / "save.toml").read_text("utf-8"), "save NAME.json"),
        (lambda save: save[:-9], "cut short"),
        (lambda save: save.replace('"format":3', '"format":4'), "newer"),
        (lambda save: save.replace('"dice":"', '"dice":"x'), "`state.dice`"),
        (lambda save: save.replace('"at":"', '"at":"99.'), "not in its outline"),
        (lambda save: save.replace("l000000(", "l000000" + "(l000000" * 9000), "cannot be read"),
    ],
)
def test_a_refusal_names_the_cause(javascript, fair, damage, cause):
    story, save = fair
    assert cause in javascript.open(story, damage(save))["refused"]


def test_a_file_as_notepad_saves_it(javascript, fair):
    story, save = fair
    text = "\ufeff" + json.dumps(json.loads(save), indent=2).replace("\n", "\r\n")
    assert javascript.loads(story, text) == story.loads(save)


@pytest.mark.parametrize(("name", "words"), [("été", "café"), ("a", "café"), ("a", "cafe\u0301")])
def test_a_save_whose_accents_were_decomposed(javascript, load, name, words):
    """A story's own text may be decomposed too, and must then stay so."""
    story = load(f"""
        var {name} = ""
        story s:
            * On
                {name} = "{words}"
            ? Again
            * On
    """)
    game = story.start(0)
    game.choose(0)
    decomposed = unicodedata.normalize("NFD", game.dumps(as_json=True))
    for restored in (
        javascript.loads(story, decomposed),
        story.loads(unicodedata.normalize("NFD", game.dumps())),
    ):
        assert (restored.notices, restored.value(name)) == ([], words)
        assert restored.dumps() == game.dumps()


def test_a_hand_edited_save_is_opened_or_refused_as_python_does(javascript, fair):
    (story, save), chance, opens = fair, random.Random(2), 0
    for _ in range(250):
        text = json.dumps(edited_by_hand(json.loads(save), chance))
        with suppress(SaveError, PlayError):
            javascript.loads(story, text)
            opens += 1
    assert 25 < opens < 225


def test_a_damaged_record_is_passed_over_as_python_does(javascript):
    story, chance = wutherwyld.load(FORMAT_3 / "reworded/story.wyld"), random.Random(3)
    whole, told = (FORMAT_3 / "save.json").read_text(encoding="utf-8"), 0
    for _ in range(150):
        save = json.loads(whole)
        edited_by_hand(save["record"], chance)
        game = javascript.loads(story, json.dumps(save))
        assert [game.value("name"), game.value("luck")] == ["Zoë", 9]
        told += bool(game.notices)
    assert 20 < told < 150
