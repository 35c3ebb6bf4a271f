"""`undo: false`, and the `website` on a title page."""

import pytest

TOWER = """
    story tower "The Tower":
        undo: false
        website: "https://example.org/tower"
        * Pull a block.
        ask "Last words?", ""
"""


@pytest.fixture
def tower(write, sit):
    story = write(TOWER, "tower.wyld")
    return lambda *lines, **settings: sit(*lines, story=story, **settings)


@pytest.mark.parametrize("command", ["/undo", "/u", "/undo 2", "/redo", "/help undo"])
def test_a_player_cannot_undo(tower, command):
    player = tower("1", command)
    assert "This story has no undo" in player.reply
    assert player.questions[-1].text == "Last words?"


def test_nothing_else_speaks_of_undo(tower):
    player = tower("help", "save", "1", "", "more", "restore", "restart")
    said = player.text + " ".join(question.text for question in player.questions)
    assert "Restored" in said
    assert "undo" not in said.lower()
    assert player.session.completions("un") == []


@pytest.mark.parametrize("settings", [{"at": "tower"}, {"watch": True}])
def test_an_author_can(tower, settings):
    assert tower("1", "/undo", **settings).labels == ["Pull a block."]


def test_the_website_is_on_the_title_page(tower):
    assert tower().text.startswith("https://example.org/tower\n")
