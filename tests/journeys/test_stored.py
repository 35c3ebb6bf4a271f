"""What each front end stored in format 3 still opens. The fixtures are never written again."""

import json
import shutil
from pathlib import Path

STORED = Path(__file__).with_name("format_3")
AT_A_ROLL = STORED / "at_a_roll"


def text_of(name):
    return (STORED / name).read_text(encoding="utf-8")


def open_stored(front, load, folder, own_dice):
    front.do("publish", load(text_of(folder / "story.wyld")))
    front.do("begin", own_dice)
    if hasattr(front, "folder"):
        shutil.copytree(folder / "terminal", front.folder.path, dirs_exist_ok=True)
    else:
        front.do("store", json.loads(text_of(folder / "browser.json")))
    front.do("reload")


def test_a_stored_journey_has_its_journal_undo_and_redo(front, load):
    open_stored(front, load, STORED, own_dice=False)
    assert front.do("journal") == text_of("journal.md")
    front.do("redo")
    assert front.do("journal").count("You rest.") == text_of("journal.md").count("You rest.") + 1
    for _ in range(41):
        front.do("undo")
    assert front.do("draft") == "A crow."


def test_a_stored_move_that_was_left_at_a_roll_goes_on_from_that_roll(front, load):
    open_stored(front, load, AT_A_ROLL, own_dice=True)
    assert front.do("asks") == "dice"
    front.do("roll", "4")
    assert "Might 8, wits 6." in front.do("journal")
    assert "You fall 11 and 4." in front.do("journal")


def test_dice_rolled_before_the_first_question_are_kept(front, load):
    front.do("publish", load(text_of(AT_A_ROLL / "story.wyld")))
    front.do("begin", True)
    for action in ("roll", "3 5"), ("roll", "4 2"), ("reload",):
        front.do(*action)
    assert "Might 8, wits 6." in front.do("journal")
