"""What a story's `anytime`, `undo` and `website` do to its page."""

import pytest

TOWER = """
    var blocks = 2
    story tower "The Tower":
        undo: false
        website: "https://example.org/tower/"
        while true:
            * Pull a block.
                blocks -= 1
                > It stands, {2 / blocks} times as shaky.
    anytime:
        * [needs blocks > 2, "a spare"] Patch it.
        * Breathe.
            > You breathe.
"""


@pytest.fixture
def tower(visit, publish, write):
    return visit(publish(write(TOWER, "tower.wyld")))


def test_the_website_is_a_link_and_anytime_options_stand_apart(tower):
    link = tower.page.get_by_role("link", name="example.org/tower", exact=True)
    assert link.get_attribute("href") == "https://example.org/tower/"
    own, locked, _ = (each.bounding_box() for each in tower.tap("Begin").page.locator("li").all())
    assert locked["y"] - (own["y"] + own["height"]) > 10
    assert "You breathe." in tower.tap("Breathe.").latest


def test_with_no_undo_it_is_only_the_way_back_from_a_fault(tower):
    tower.tap("Begin", "Pull a block.").page.keyboard.press("Control+Z")
    assert "2 times as shaky" in tower.latest
    assert not tower.page.locator(".undo:visible, .redo:visible").count()
    tower.tap("Pull a block.", "Undo").page.keyboard.press("Control+Z")
    assert "2 times as shaky" in tower.latest
    assert not tower.page.locator(".fault, .undo:visible").count()
