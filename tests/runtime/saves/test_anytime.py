"""A game is saved inside an `anytime` block, or at a menu that has its options."""

import pytest

from tests.runtime.saves.test_edited_forms import labels
from tests.runtime.saves.test_fitting import told

BLOCK = (
    "anytime:| * [as eat] [once] [for food in [1, 2]] Eat {food}.|  gold += food"
    "|  ? With what?|  * Salt.|  * Nothing."
)
STORY = "let side = d1|? Which way?|* Left {side}.|* Right.|? Then?|* Rest.||" + BLOCK


@pytest.mark.parametrize(
    "edit",
    [
        ("", ""),
        ("Which way?", "Where to?"),
        ("? With what?", "> You sit.|  ? With what?"),
        ("anytime:", "anytime:| * [if gold < 0] Beg."),
    ],
)
def test_play_goes_on_inside_the_block_and_back_to_the_question(reopened, refitted, edit):
    for opened in reopened, refitted:
        game = opened(STORY, ["Eat 2"], STORY.replace(*edit))
        assert (told(game), labels(game)) == ([], ["Salt.", "Nothing."])
        game.choose("Salt")
        assert (labels(game), game.value("gold")) == (["Left 1.", "Right.", "Eat 1."], 2)


@pytest.mark.parametrize("gone", ["|  ? With what?|  * Salt.|  * Nothing.", BLOCK])
def test_with_its_place_gone_the_pick_is_taken_back(refitted, gone):
    game = refitted(STORY, ["Right", "Eat 2"], STORY.replace(gone, ""))
    assert "an earlier point" in told(game)[-1]
    assert (labels(game)[0], game.value("gold")) == ("Rest.", 0)
    assert ("Eat 2." in labels(game)) == (gone != BLOCK)


def test_a_story_that_gains_a_block_opens_its_saves_with_no_notice(reopened):
    game = reopened(STORY.replace(BLOCK, ""), ["Right"], STORY)
    assert (game.notices, labels(game)) == ([], ["Rest.", "Eat 1.", "Eat 2."])


def test_a_named_option_stays_picked_in_another_block(refitted):
    edited = STORY.replace("anytime:", "anytime:| * Sing.|anytime:").replace("Eat", "Try")
    game = refitted(STORY, ["Eat 2", "Salt"], edited)
    assert labels(game) == ["Left 1.", "Right.", "Sing.", "Try 1."]


def test_options_that_every_menu_has_do_not_make_it_the_same_question(reopened):
    edited = STORY.replace("? Then?", "? First?|* Wash.|* Dry.|? Then?")
    assert labels(reopened(STORY, ["Right"], edited))[0] == "Rest."


def test_a_renamed_option_keeps_its_count(refitted):
    edited = STORY.replace("as eat", "as dine") + "|renamed eat to dine"
    game = refitted(STORY, ["Eat 2", "Salt"], edited)
    assert (told(game), game.value("picked(dine)")) == ([], 1)
