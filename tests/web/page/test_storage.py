"""The browser's storage: when it is full, when stories share it, and how it is listed."""

import json

import pytest

import wutherwyld
from tests.web.page.conftest import FERRY
from tests.web.page.player import EMPTY, FILL

TALE = """
    story tale "A Tale":
        while true:
            * On.
                > {}
                > {}
                > {}
"""
OURS = ["The river is up.", "The ferryman is asleep in the reeds.", "You wait for him to wake."]
THEIRS = ["The airlock hisses.", "Nobody has been aboard for a century.", "A kettle is boiling."]


def titles(player):
    titles = player.tap("Saves").page.locator(".entries strong").all_inner_texts()
    player.tap("Close")
    return titles


def test_deleting_an_old_journey_saves_the_game_in_play(player):
    player.hurry(40).restart().tap("Wait.").page.evaluate(FILL)
    assert "not being saved" in player.tap("Wait.").remarks
    player.tap("Saves").page.get_by_role("button", name="Delete").last.click()
    assert "being saved again" in player.tap("Delete for good").remarks
    assert player.sees("dialog .remarks p")
    assert player.reload().tap("Continue").status == "Gold 3 Crossings 2"


def test_what_did_not_fit_is_held_and_is_stored_once_it_does(player):
    player.page.evaluate(FILL)
    assert "1 OF 2" in player.set("Largest").tap("Wait.", "Go home.").text(".endings")
    assert "could not be saved" in player.tap("Begin a new journey").remarks
    assert "is not saved" in player.tap("Wait.", "Restart").text("dialog")
    player.tap("Close").page.evaluate(EMPTY)
    assert "1 OF 2\nHome Again" in player.tap("Wait.").reload().text(".title-page .endings")
    assert titles(player) == ["Journey 2: The Landing", "Journey 1: Home Again (finished)"]
    assert player.page.evaluate("document.documentElement.dataset.size") == "largest"


def test_a_restore_drops_no_move_that_is_held_and_a_deletion_does(player):
    player.tap("Wait.").page.evaluate(FILL)
    player.hurry(2).tap("Saves", "Restore").page.evaluate(EMPTY)
    assert player.tap("Tip him.").journeys() == ["Gold 2 Crossings 1", "Gold 3 Crossings 3"]
    player.page.evaluate(FILL)
    player.hurry(2).restart().tap("Saves", "Delete", "Delete for good", "Close").page.evaluate(
        EMPTY
    )
    assert player.tap("Wait.").journeys() == ["Gold 3 Crossings 1", "Gold 3 Crossings 3"]


def test_room_is_made_only_from_finished_journeys_with_no_typed_words(player):
    player.hurry(20).restart().tap("Give your name.").write("Ann").tap("Go home.")
    player.restart().tap("Journal").write("A note.").tap("Go home.")
    for _ in range(2):
        player.restart().hurry(40).tap("Go home.")
    player.restart().tap("Wait.").page.evaluate(FILL)
    assert "your oldest finished journey was deleted" in player.tap("Wait.").remarks
    assert [title[8] for title in titles(player)] == ["6", "5", "3", "2", "1"]
    assert [title[8] for title in titles(player.hurry(150))] == ["6", "3", "2", "1"]
    assert player.page.locator(".unsaved").count() == 1


def test_continue_offers_the_journey_that_was_last_restored(player):
    player.hurry(2).restart().tap("Wait.").reload().tap("Saves")
    player.page.get_by_role("button", name="Restore").last.click()
    assert player.reload().tap("Continue").status == "Gold 3 Crossings 2"


def test_a_journey_has_a_number_a_day_and_a_length(visit, publish, edited_ferry):
    day = '    play day\n    play landing\n\nscene day "Day 2":\n    > Dawn.\n'
    player = visit(publish(edited_ferry("    play landing\n", day))).tap("Begin", "Wait.").restart()
    assert titles(player.hurry(3)) == [
        "Journey 2: Day 2, The Landing (this one)",
        "Journey 1: Day 2, The Landing",
    ]
    assert "3 choices" in player.tap("Saves").text(".entries li")


def test_a_named_save_is_exported_as_it_was(player):
    player.tap("Wait.", "Saves").write("Early").tap("Close", "Wait.", "Saves")
    assert "number 1." in wutherwyld.load(FERRY).loads(player.download("Export")).text


@pytest.fixture
def tale(visit, publish, write):
    """The page of a story with no ifid, whose name and title never change."""
    return lambda lines, to: visit(publish(write(TALE.format(*lines), "tale.wyld"), to=to))


def test_two_stories_with_one_name_and_title_share_nothing(tale):
    ours = tale(OURS, "a.html").tap("Begin").hurry(2).set("Largest")
    theirs = tale(THEIRS, "b.html")
    assert titles(theirs) == []
    assert theirs.page.evaluate("document.documentElement.dataset.size") == "medium"
    assert THEIRS[0] in theirs.tap("Begin", "On.").reload().tap("Continue").latest
    assert OURS[0] in ours.reload().tap("Continue").latest
    assert len(titles(ours)) == len(titles(theirs)) == 1


def test_saves_follow_a_rewrite_at_one_address_and_an_edit_to_another(tale):
    tale(THEIRS, "a.html").tap("Begin").hurry(2)
    assert len(titles(tale(OURS, "a.html"))) == 1
    assert len(titles(tale(["The river is down.", *OURS[1:]], "b.html"))) == 1


def test_after_a_rewrite_at_another_address_the_player_can_still_fetch_a_save(tale):
    old = tale(OURS, "a.html").tap("Begin").hurry(2)
    new = tale(THEIRS, "b.html").tap("Saves", "Saves from another page with this title", "Restore")
    assert len(titles(new)) == len(titles(old.reload())) == 1


def test_what_a_release_stored_without_an_owner_still_opens(tale):
    player = tale(OURS, "a.html").tap("Begin").hurry(2)
    [owner] = [key for key in player.stored() if key.endswith(" owner")]
    assert owner == 'wutherwyld "tale:A Tale" owner'
    player.page.evaluate("(key) => localStorage.removeItem(key)", owner)
    assert len(titles(tale(THEIRS, "b.html"))) == 1


def test_a_stored_owner_draft_and_number_still_open(visit, publish, edited_ferry):
    player = visit(publish(edited_ferry("    ifid:", "    # ifid:")))
    stored = json.loads(FERRY.with_name("storage_format_3.json").read_text(encoding="utf-8"))
    player.page.evaluate("(stored) => { Object.assign(localStorage, stored); }", stored)
    assert titles(player.reload()) == ["Journey 1: The Landing"]
    assert player.tap("Continue").page.get_by_role("textbox").input_value() == "Zoë’s\naunt"


def test_a_story_that_gains_an_ifid_takes_no_namesakes_saves(tale, visit, publish, write):
    ours = tale(OURS, "a.html").tap("Begin").hurry(2)
    other = TALE.format(*THEIRS).replace("while", 'ifid: "00000000-1111"\n        while')
    assert titles(visit(publish(write(other, "tale.wyld"), to="b.html"))) == []
    assert len(titles(ours.reload())) == 1
