import pytest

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
