"""The writing box, whose words are always kept."""

import pytest

ASKS_FIRST = """
    story s "S":
        let entry = ask("What happened?", "")
        let _rolled = d6 + d6
        > You wrote {entry}
        let _more = ask("And then?", "")
"""


def box(player):
    return player.page.get_by_role("textbox").last


def test_the_box_grows_and_shift_enter_begins_a_paragraph(player):
    short = box(player.tap("Give your name.")).bounding_box()["height"]
    for line in ("Ann", "of", "the", "ford"):
        player.page.keyboard.type(line)
        player.page.keyboard.press("Shift+Enter")
    assert box(player).input_value() == "Ann\nof\nthe\nford\n"
    assert box(player).bounding_box()["height"] > 1.8 * short
    assert player.sees(".field button")
    shown = player.tap("Answer").reload().tap("Continue").page.locator(".written, .latest .prose")
    assert shown.all_inner_texts() == [
        "Ann",
        "of",
        "the",
        "ford",
        "He writes down Ann",
        "of",
        "the",
        "ford.",
    ]


@pytest.mark.touch
def test_on_a_phone_enter_begins_a_paragraph_and_the_button_sends(player):
    assert box(player.tap("Give your name.").write("Ann")).input_value() == "Ann\n"
    assert "He writes down Ann." in player.touch("Answer").latest


def test_too_long_is_said_in_the_storys_language_and_loses_nothing(visit, publish):
    player = visit(publish("wenora", "--language", "fr") + "?seed=1").tap("Journal")
    assert "50000 caractères" in player.write("x" * 50_000).text(".problem")
    assert len(box(player).input_value()) == 50_000


def test_a_draft_outlasts_a_reload_a_note_a_setting_and_an_undo(player):
    box(player.tap("Give your name.")).fill("Ann of")
    assert box(player.reload().tap("Continue")).input_value() == "Ann of"
    player.tap("Journal").write("A note.").set("Show the odds").tap("Undo", "Redo")
    assert box(player).input_value() == "Ann of"
    assert box(player.tap("Answer", "Give your name.")).input_value() == ""
    assert not any(" draft " in key for key in player.stored())


def test_a_note_outlasts_a_tap_outside_its_sheet_and_goes_with_its_journey(player):
    box(player.tap("Wait.", "Journal")).fill("Ask about")
    player.page.mouse.click(100, 10)
    assert player.page.locator("dialog").count() == 0
    assert box(player.reload().tap("Continue", "Wait.", "Journal")).input_value() == "Ask about"
    assert player.tap("Close", "Saves", "Delete", "Delete for good").stored() == {}


def test_words_are_kept_at_the_very_first_question_and_while_dice_are_owed(visit, publish, write):
    player = visit(publish(write(ASKS_FIRST))).tap("Begin").set("Roll my own dice")
    box(player).fill("It rained.")
    assert box(player.reload().tap("Continue")).input_value() == "It rained."
    assert "Roll 1 die" in player.tap("Answer").text(".prompt")
    assert "It rained." in player.reload().tap("Continue").latest
