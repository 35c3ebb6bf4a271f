"""Some saves of format 2 have a + before the key of a field or a part."""

from pathlib import Path

import wutherwyld

FOLDER = Path(__file__).with_name("marked_keys")


def _goes_on(game):
    assert (game.notices, game.value("inn.ale")) == ([], 4)
    game.choose("Pour")
    assert game.text == "3 left, for 3."


def test_it_opens_whole():
    _goes_on(wutherwyld.load(FOLDER / "inn.wyld").restore(FOLDER / "save.json"))


def test_it_opens_the_same_on_the_page(javascript):
    save = (FOLDER / "save.json").read_text("utf-8")
    _goes_on(javascript.loads(wutherwyld.load(FOLDER / "inn.wyld"), save))
