"""What each front end stored in format 3 still opens. The fixtures are never written again."""

import json
import shutil
from pathlib import Path

STORED = Path(__file__).with_name("format_3")


def text_of(name):
    return (STORED / name).read_text(encoding="utf-8")


def test_a_stored_journey_has_its_journal_undo_and_redo(front, load):
    front.do("publish", load(text_of("story.wyld")))
    front.do("begin", False)
    if hasattr(front, "folder"):
        shutil.copytree(STORED / "terminal", front.folder.path, dirs_exist_ok=True)
    else:
        front.do("store", json.loads(text_of("browser.json")))
    front.do("reload")
    assert front.do("journal") == text_of("journal.md")
    front.do("redo")
    assert front.do("journal").count("You rest.") == text_of("journal.md").count("You rest.") + 1
    for _ in range(41):
        front.do("undo")
    assert front.do("draft") == "A crow."
