"""Only the player ever deletes an unfinished journey, in the browser too."""

import json
import random
from pathlib import Path

import pytest

import wutherwyld
from tests.web.page.player import EMPTY, FILL

HERE = Path(__file__).parent
NOT_SAVED = "This game is not being saved"


def at(*crossings):
    return [f"Gold 3 Crossings {number}" for number in crossings]


def test_a_reload_keeps_the_place_the_journal_and_undo(player):
    journal = player.tap("Row.").hurry(40).tap("Journal").download("Download the journal")
    assert "number 40" in player.reload().tap("Continue").latest
    assert player.tap("Journal").download("Download the journal") == journal
    player.tap("Close").page.evaluate(
        "for (let n = 0; n < 39; n++) document.querySelector('.undo').click()"
    )
    assert player.reload().tap("Continue").status == "Gold 3 Crossings 1"
    assert "number 2." in player.tap("Redo").latest
    assert [key.split()[2] for key in player.tap("Row.").stored()] == ["journey"]


def test_a_restart_leaves_the_old_journey(player):
    assert "kept in Saves" in player.tap("Wait.", "Wait.").restart().remarks
    assert player.tap("Wait.").journeys() == at(1, 2)
    player.tap("Saves").page.get_by_role("button", name="Restore").last.click()
    assert player.tap("Wait.").journeys() == at(3, 1)


def test_a_named_save_stays_as_it_is_and_outlives_its_journey(player):
    player.hurry(20).tap("Saves").write("Before the storm").tap("Close", "Wait.", "Saves")
    player.page.get_by_role("button", name="Delete").last.click()
    player.tap("Delete for good").reload().tap("Saves", "Restore", "Wait.", "Wait.")
    assert player.journeys() == ["The Landing Gold 3 Crossings 20", *at(22)]
    assert "number 1." in player.tap("Journal").text("dialog")
    player.tap("Close", "Saves", "Delete", "Delete for good", "Delete", "Delete for good")
    assert player.stored() == {}


def test_two_tabs_on_one_journey_make_two_journeys(player, visit):
    other = visit(player.hurry(20).page.url).tap("Continue")
    player.tap("Wait.")
    other.page.wait_for_function("() => Object.values(localStorage).join().includes('number 21')")
    assert "Another tab" in other.tap("Tip him.").remarks
    assert other.journeys() == ["Gold 2 Crossings 20", *at(21)]
    assert "number 1." in other.reload().tap("Continue", "Journal").text("dialog")


def test_no_journey_is_lost_whatever_is_done(player):
    """Each step but undo keeps every stored journey, or takes it one move on."""
    rng = random.Random(4)
    crossings = """Object.keys(localStorage).filter((key) => key.includes(" journey "))
        .map((key) => Number(JSON.parse(localStorage[key]).journey.status.split(" ").pop()))"""
    for _ in range(20):
        before = sorted(player.page.evaluate(crossings), reverse=True)
        match rng.choice(["move", "move", "restart", "reload", "restore"] if before else ["move"]):
            case "move":
                player.hurry(rng.choice([1, 17]))
            case "restart":
                player.restart()
            case "reload":
                player.reload().tap(rng.choice(["Continue", "Begin a new journey"]))
            case "restore":
                player.tap("Saves").page.get_by_role("button", name="Restore").last.click()
        after = sorted(player.page.evaluate(crossings), reverse=True)
        assert len(after) >= len(before)
        assert all(new >= old for new, old in zip(after, before, strict=False))
    assert len(after) > 2


def test_a_seed_in_the_address_leaves_the_autosave_alone(player, visit):
    stored = player.tap("Wait.").stored()
    seeded = visit(player.page.url + "?seed=7").tap("Row.")
    first = seeded.page.locator(".dice").get_attribute("title")
    assert seeded.restart().tap("Row.").page.locator(".dice").get_attribute("title") == first
    assert seeded.stored() == stored


def test_a_journey_restored_under_a_seed_goes_on_saving_itself(player, visit):
    player.tap("Wait.")
    visit(player.page.url + "?seed=7").tap("Saves", "Restore", "Wait.")
    assert "Crossings 2" in player.reload().tap("Continue").status


def test_two_stories_share_no_saves(player, visit, publish, edited_ferry):
    player.tap("Wait.")
    assert visit(publish(edited_ferry("5F0C1B0E", "00000000"))).journeys() == []


def test_full_storage_is_told_once_and_costs_no_stored_journey(player):
    player.tap("Wait.").page.evaluate(FILL)
    assert NOT_SAVED in player.tap("Wait.").remarks
    save = player.download("Export a save")
    assert "number 2" in wutherwyld.load(HERE / "ferry").loads(save).text
    assert player.hurry(20).remarks == ""
    assert player.journeys() == at(1)
    player.page.evaluate(EMPTY)
    assert "being saved again" in player.tap("Wait.").remarks
    assert "number 1." in player.reload().tap("Continue", "Journal").text("dialog")
    assert player.tap("Close").journeys() == at(23)


def test_a_sandboxed_frame_forbids_storage_and_forms_but_not_play(visit, publish, write):
    publish()
    frame = '<iframe sandbox="allow-scripts" src="page.html" width=340 height=700></iframe>'
    player = visit(write(frame, "host.html").as_uri())
    keyboard, player.page = player.page.keyboard, player.page.frame_locator("iframe")
    assert NOT_SAVED in player.tap("Begin", "Wait.").remarks
    assert player.button("Export a save").is_visible()
    assert player.tap("Give your name.").remarks == ""
    player.page.get_by_role("textbox").fill("Ann")
    keyboard.press("Enter")
    assert "He writes down Ann." in player.latest
    assert player.restart().journeys() == at(1)


def test_a_new_edition_goes_on_with_the_journey(player, publish, edited_ferry):
    player.tap("Wait.", "Wait.")
    publish(edited_ferry("The ferry crosses for time number", "Splash number"))
    assert "Splash number 3" in player.reload().tap("Continue", "Wait.", "Wait.", "Undo").latest
    assert player.journeys() == at(3)
    assert player.reload().tap("Continue", "Undo", "Undo").status == "Gold 3 Crossings 1"
    assert "time number 1." in player.tap("Journal").text("dialog")


def test_journeys_are_still_listed_once_the_story_has_an_ifid(visit, publish, edited_ferry):
    without = edited_ferry("    ifid:", "    # ifid:")
    player = visit(publish(without)).tap("Begin").hurry(20)
    publish()
    assert "number 1." in player.reload().tap("Continue", "Wait.", "Journal").text("dialog")
    assert player.tap("Close").journeys() == at(21)


def test_journeys_follow_a_story_with_no_ifid_to_its_new_title(visit, publish, write):
    text = 'story s "One":\n    while true:\n        * On.\n            > Step.'
    player = visit(publish(write(text))).tap("Begin", "On.")
    publish(write(text.replace("One", "Two").replace("> Step.", "let _n = d6")))
    assert player.reload().journeys() == []
    publish(write(text.replace("One", "Two")))
    assert "Step." in player.reload().tap("Continue").latest


def test_undo_keeps_a_note_and_gives_back_an_answer_as_the_draft(player):
    player.tap("Give your name.").write("Ann").tap("Journal").write("A calm day.").tap("Undo")
    assert player.page.get_by_role("textbox").input_value() == "Ann"
    assert "A calm day." in player.latest
    assert "kept in Saves" in player.write("Anne").remarks
    assert len(player.journeys()) == 2


def test_a_game_with_a_seed_says_that_it_is_not_saved_before_it_asks_for_words(visit, publish):
    player = visit(publish() + "?seed=7")
    assert "does not save itself" in player.tap("Give your name.").remarks


def test_a_report_takes_a_fault_to_the_terminal(visit, publish, edited_ferry, cli, write):
    story = edited_ferry("crossings += 1", "crossings += 1 / (1 - crossings)")
    player = (
        visit(publish(story)).tap("Begin", "Give your name.").write("Ann").tap("Wait.", "Wait.")
    )
    assert "the answers that you typed" in player.text(".fault")
    report = write(player.download("Save a report"), "report.json")
    assert "main.wyld:29:" in cli("play", story, "--load", report).output


def test_an_edit_that_moves_the_player_keeps_the_old_journey(player, publish, edited_ferry):
    player.tap("Wait.", "Give your name.")
    publish(edited_ferry('ask("Who are you?", name)', '"Ann"'))
    assert "The story has changed" in player.reload().text("main")
    assert "The story has changed" in player.tap("Continue").latest
    assert len(player.tap("Wait.").journeys()) == 2
    publish()
    player.reload().page.get_by_role("button", name="Go back to before the story").click()
    assert player.text(".prompt") == "Who are you?"


def test_a_file_goes_between_the_page_and_python(player):
    story = wutherwyld.load(HERE / "ferry")
    game = story.loads(player.tap("Wait.", "Saves").download("Export a save"))
    game.choose("Tip him")
    player.upload(game.dumps(as_json=True).encode("utf-8-sig"))
    assert player.journeys() == ["Gold 2 Crossings 1", *at(1)]


def test_a_damaged_import_is_refused_and_changes_nothing(player):
    stored = player.tap("Wait.").stored()
    game = wutherwyld.load(HERE / "ferry").start(1)
    save, other = game.dumps(as_json=True), wutherwyld.load("wenora").start(1).dumps(as_json=True)
    for text in ("", "[]", "\0<img src=x>", save[: len(save) // 2], game.dumps(), other):
        player.tap("Saves").upload(text.encode())
        assert player.remarks.startswith("That did not work. "), text
        player.tap("Close")
    assert (player.stored(), player.status) == (stored, *at(1))


@pytest.mark.parametrize("damage", ["{", '{"format": 4}'])
def test_a_journey_that_cannot_be_opened_is_kept(player, damage):
    [key] = player.tap("Wait.").stored()
    player.page.evaluate("([key, text]) => { localStorage[key] = text; }", [key, damage])
    assert "cannot be continued, but it is kept" in player.reload().text("main")
    assert player.tap("Begin", "Wait.").stored()[key] == damage


def test_a_journey_opens_without_its_damaged_history(player):
    [key] = [key for key in player.hurry(20).stored() if " part " in key]
    player.page.evaluate("(key) => { localStorage[key] = '[{}]'; }", key)
    assert "number 21" in player.reload().tap("Continue", "Wait.").latest


def test_what_format_1_stored_still_opens(visit, publish):
    player = visit(publish())
    stored = json.loads((HERE / "storage_format_1.json").read_text(encoding="utf-8"))
    player.page.evaluate("(stored) => { Object.assign(localStorage, stored); }", stored)
    assert player.reload().tap("Continue").status == "Gold 2 Crossings 17"
    assert player.text(".share") == ""
    journal = player.tap("Journal").text("dialog")
    assert all(text in journal for text in ("Home Again", "number 1.", "Note: Ask about the bell"))
    assert "Before the storm" in player.tap("Close", "Saves").text("dialog")
