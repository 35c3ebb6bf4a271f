import json

import pytest

from tests.journeys.test_stored import AT_A_ROLL

PIT = """var time = 1

story pit "The Pit":
    while true:
        * Jump.
            let first = openly(2d6, "Falling: high is far")
            let second = d6
            let third = 13d10
            time += 3
            > You fall {first} and {second}.

panel status:
    | time {time} of 7
"""


@pytest.fixture
def jumping(visit, publish, write):
    return visit(publish(write(PIT))).tap("Begin").set("Roll my own dice").tap("Jump.")


def test_a_reload_comes_back_to_the_same_roll_until_the_choice_is_taken_back(jumping):
    assert jumping.text(".prompt") == "Falling: high is far. Roll 2 dice with 6 sides each."
    assert jumping.tap("6", "5", "Done", "4").reload().text(".solid") == "Continue"
    assert "13 dice" in jumping.tap("Continue").text(".prompt")
    assert "You fall 11 and 4." in jumping.tap("Roll for me").latest
    assert jumping.page.locator(".status [data-by]").all_inner_texts() == ["7"]
    jumping.tap("Jump.", "Roll for me", "Undo").reload().tap("Continue")
    assert jumping.text(".option") == "Jump."


def test_to_untick_the_setting_rolls_the_rest(jumping):
    jumping.write("6 6").tap("Settings").page.get_by_label("Roll my own dice").click()
    assert "You fall 12 and" in jumping.latest


@pytest.mark.touch
def test_faces_are_counted_and_taken_back_and_the_keys_stay_put(jumping):
    jumping.tap("Roll for me", "1").turn(360, 500)
    jumping.page.evaluate("document.querySelector('.scroller').scrollTop = 9999")
    place = jumping.settle().button("10").bounding_box()
    assert jumping.tap("10", "9", "8").text(".problem") == "3 of 13"
    assert jumping.tap("Take one back").page.get_by_role("textbox").input_value() == "10 9"
    assert jumping.tap("Done").text(".problem") == "Give 11 more faces."
    assert jumping.settle().button("10").bounding_box() == place


def test_faces_that_are_not_yet_sent_outlast_a_reload_but_not_their_roll(jumping):
    def faces():
        return jumping.reload().tap("Continue").page.get_by_role("textbox").input_value()

    jumping.tap("6", "5", "Take one back")
    assert (faces(), jumping.text(".problem")) == ("6", "1 of 2")
    jumping.tap("2", "Done", "Roll for me").page.get_by_role("textbox").fill("9 8 7")
    assert faces() == "9 8 7"
    jumping.tap("Undo", "Jump.")
    assert faces() == ""
    assert not [key for key in jumping.stored() if " draft " in key]


def test_dice_rolled_before_the_first_question_outlast_a_reload(visit, publish):
    player = visit(publish(AT_A_ROLL / "story.wyld")).set("Roll my own dice").tap("Begin")
    player.tap("3", "5", "Done", "4").reload().tap("Continue", "2", "Done")
    assert "Might 8, wits 6." in player.latest
    assert "Might 8, wits 6." in player.reload().tap("Continue").latest
    player.restart().tap("1", "1", "Done").reload().tap("Continue", "6", "6", "Done")
    assert "Might 2, wits 12." in player.latest
    assert len(player.journeys()) == 2


def test_a_start_that_is_taken_back_is_not_continued(visit, publish):
    player = visit(publish(AT_A_ROLL / "story.wyld")).tap("Begin", "Jump.").set("Roll my own dice")
    player.restart().tap("3", "5", "Done", "4", "Undo").reload().tap("Continue")
    assert player.text(".option") == "Jump."
    assert not [key for key in player.stored() if " draft " in key]


def test_a_stored_start_and_its_faces_still_open(visit, publish):
    player = visit(publish(AT_A_ROLL / "story.wyld"))
    stored = json.loads((AT_A_ROLL / "browser_at_the_start.json").read_text(encoding="utf-8"))
    player.page.evaluate("(stored) => { Object.assign(localStorage, stored); }", stored)
    assert "Might 8, wits 6." in player.reload().tap("Continue", "2", "Done").latest
