"""`goto`, `ask`, `original`, `stages`, locked options and pictures, saved and then edited."""

import pytest

import wutherwyld
from tests.runtime.saves.test_fitting import told

ROOMS = (
    "play hall|> Outside.||scene hall:| * North.|  goto yard| on exit:|  * Shut the door."
    "|scene yard:| gold += 1| * South.|  goto hall| * Stop."
)


def labels(game):
    return [option.label for option in game.options]


@pytest.mark.parametrize("edit", [("yard", "court"), ("* North", "* Wait.| * North")])
@pytest.mark.parametrize("choices", [["North"], ["North", "Shut"]])
def test_a_goto_is_kept_while_the_exit_runs_and_after(refitted, edit, choices):
    restored = refitted(ROOMS, choices, ROOMS.replace(*edit))
    assert told(restored) == []
    while not restored.over:
        restored.choose(len(restored.options) - 1)
    assert (restored.text, restored.value("gold")) == ("Outside.", 1)


def test_a_goto_whose_goal_is_gone_goes_back(refitted):
    restored = refitted(
        ROOMS, ["North"], ROOMS.partition("|scene yard")[0].replace("goto yard", "pass")
    )
    assert "start of hall" in told(restored)[-1]
    assert labels(restored) == ["North."]


ASKS = 'let name = ask("Name?", "Ash")|let town = ask("Town?", "Ely")|> {name} of {town}.'


@pytest.mark.parametrize("edit", [("Town?", "Where?"), ("town", "home"), ("name", "who")])
def test_an_ask_and_what_was_typed_are_kept(refitted, edit):
    restored = refitted(ASKS, ["@none *{gold}*"], ASKS.replace(*edit))
    assert (told(restored), restored.wants_text) == ([], True)
    restored.answer("Rye")
    assert restored.text == "@none *{gold}* of Rye."


def test_an_ask_that_is_added_above_and_needed_below_goes_back(refitted):
    restored = refitted(ASKS, ["Ada"], f'let age = ask("Age?", "9")|{ASKS}|> {{age}}')
    assert restored.text.endswith("as things stood then.\nAge?")


AMEND = "amend procedure rest:\n    original\n    gold += {}\n"


@pytest.fixture
def resting(write, refit):
    """A game that waits inside an `original`, opened with other amendments."""

    def resting(between, last):
        write("var gold = 0\nprocedure rest:\n    * Sleep.\nstory s:\n    rest", "base.wyld")
        write('use "base"\n', "between.wyld")
        game = wutherwyld.load(write(f'use "between"\n{AMEND.format(1)}')).start()
        write(f'use "base"\n{between}', "between.wyld")
        restored = refit(game, wutherwyld.load(write(f'use "between"\n{last}')))
        is_told = bool(told(restored))
        restored.choose("Sleep")
        return is_told, restored.value("gold")

    return resting


def test_an_original_is_followed_only_while_it_is_the_same_one(resting):
    assert resting("", AMEND.format(2)) == (False, 2)
    assert resting(AMEND.format(10), AMEND.format(1)) == (True, 11)
    assert resting("", "") == (True, 0)


STAGES = 'while true:| > It is {stages("new", "worn", "old")}.| * On.'


def test_stages_keep_their_count_or_the_player_is_told(refitted):
    restored = refitted(STAGES, [], STAGES.replace("It is", "It looks"))
    restored.choose(0)
    assert restored.text == "It looks worn."
    restored = refitted(STAGES, [], STAGES.replace("It is", "Look.| gold += 1| > It looks"))
    assert "text that changes" in told(restored)[0]
    line = STAGES.split("|")[1]
    restored = refitted(STAGES, [], f"while true:| look| * On.||procedure look:|{line}")
    assert "text that changes" in told(restored)[0]
    assert told(refitted(STAGES, [], "while true:| * On.")) == []


def test_a_locked_option_is_drawn_as_it_now_reads(refitted):
    old = '* [needs gold > 0, "a coin"] Pay.|* Wait.'
    restored = refitted(old, [], old.replace("a coin", "gold"))
    assert [(each.label, each.reason) for each in restored.locked] == [("Pay.", "gold")]
    assert labels(refitted(old, [], old.replace(">", "=="))) == ["Pay.", "Wait."]


def test_a_picture_follows_its_story_and_leaves_its_words_when_it_goes(write, refit):
    text = 'story s "S":\n    picture "cart.svg", "A cart"\n    * On.'
    for folder in ("one", "two"):
        write("<svg/>", f"{folder}/cart.svg")
    game = wutherwyld.load(write(text, "one/main.wyld")).start()
    moved = refit(game, wutherwyld.load(write(text, "two/main.wyld")))
    assert moved.events[-1].file.endswith("cart.svg")
    gone = refit(game, wutherwyld.load(write('story s "S":\n    * On.', "one/main.wyld")))
    assert (gone.events[-1].text, gone.events[-1].file) == ("A cart", None)
