"""A tap or a key does one thing, and only what was meant."""

import pytest

CROSSED = "Gold 3 Crossings {}".format


def key(player, selector=":focus", **event):
    """A key as another keyboard or another browser reports it."""
    player.page.locator(selector).dispatch_event("keydown", {"bubbles": True, **event})
    return player


@pytest.mark.touch
def test_a_double_tap_does_not_land_on_what_the_first_tap_brought_up(visit, publish):
    player = visit(publish()).touch("Begin", 2)
    assert player.status == CROSSED(0)
    assert player.hurry(4).touch("Wait.", 2).status == CROSSED(5)
    for sheet in ("Panels", "Journal", "Restart"):
        assert player.touch(sheet, 2).page.locator("dialog").count() == 1
        assert player.touch("Close", 2).page.locator("dialog").count() == 0
    player.touch("Saves").touch("Save", 2)
    assert player.page.locator("dialog .entries li").count() == 2  # the save, and the journey
    assert player.status == CROSSED(5)


@pytest.mark.touch
def test_quick_taps_that_are_meant_all_count(player):
    assert player.hurry(4).touch("Wait.", 2, gap=0.5).status == CROSSED(6)
    assert player.touch("Undo", 3).status == CROSSED(3)
    player.set("Roll my own dice").tap("Row.").touch("6", 2)
    assert "You stay dry." in player.touch("Done").latest


def test_a_double_click_makes_one_choice(player):
    box = player.hurry(4).button("Wait.").bounding_box()
    player.page.mouse.dblclick(box["x"] + 50, box["y"] + 10)
    assert player.status == CROSSED(5)


@pytest.mark.touch
def test_done_never_rolls_for_a_player_with_their_own_dice(visit, publish, edited_ferry):
    story = edited_ferry("openly(2d6)", "openly(d6) + openly(d6)")
    player = visit(publish(story)).tap("Begin").hurry(4).set("Roll my own dice").tap("Row.")
    assert player.touch("6", 2).text(".problem") == ""
    assert player.touch("Done").text(".problem") == "Give 1 face, from 1 to 6."
    assert player.sees(".problem")
    assert player.page.locator(".latest .die").count() == 1


def test_enter_on_undo_goes_on_undoing(player):
    player.hurry(3).button("Undo").focus()
    for _ in range(2):
        player.page.keyboard.press("Enter")
    assert player.status == CROSSED(1)


def test_undo_and_redo_have_keys_which_a_box_keeps_for_its_text(player):
    player.hurry(3).page.keyboard.press("Control+z")
    assert key(player, key="я", code="KeyZ", metaKey=True).status == CROSSED(1)
    player.page.keyboard.press("Control+Shift+Z")
    assert player.status == CROSSED(2)
    player.tap("Give your name.").page.keyboard.press("Control+z")
    assert player.text(".prompt") == "Who are you?"


def test_the_digit_row_picks_on_a_french_keyboard(player):
    assert key(player, key="&", code="Digit1").status == CROSSED(1)
    assert key(player, key="1", code="Digit1", shiftKey=True).status == CROSSED(2)
    assert key(player, key="!", code="Digit1", shiftKey=True).status == CROSSED(2)


def test_the_enter_that_confirms_a_japanese_word_sends_nothing(player):
    player.tap("Give your name.").page.get_by_role("textbox").fill("花子")
    assert key(player, key="Enter", keyCode=229).text(".prompt") == "Who are you?"
    assert "He writes down 花子." in key(player, key="Enter", keyCode=13).latest


def test_back_closes_a_sheet_and_otherwise_leaves(player):
    player.tap("Wait.", "Help", "Close", "Saves").page.evaluate("history.back()")
    player.page.wait_for_selector("dialog", state="detached")
    assert player.status == CROSSED(1)
    player.tap("Help", "Close").page.evaluate("history.back()")
    player.page.wait_for_url("about:blank")


def test_restart_asks_first_and_then_marks_no_changes(player):
    assert "will be kept in Saves" in player.tap("Wait.", "Restart").text("dialog")
    assert player.tap("Close").status == CROSSED(1)
    assert player.restart().status == CROSSED(0)
    assert player.sees(".remarks p")
    assert player.text(".status mark") == ""
    assert player.tap("Undo").remarks == "You are back in the journey that you left."
