"""A release's saves open in its frozen games, and in the games as they are bundled today."""

import re

import pytest

from tests.released import archive, observing
from tests.released.comparing import follow, same
from tests.released.opening import opened_saves, saves
from wutherwyld.runtime.saves.reading import parsed

PLAYED_ON = 15  # questions after a save

each_game = pytest.mark.parametrize(("version", "name"), archive.names_in("saves"))


@each_game
def test_a_save_opens_in_its_frozen_game_with_no_notice_and_plays_on(unpacked, version, name):
    story = archive.load(unpacked(version) / "stories" / name)
    for path, steps, number in saves(unpacked(version), version, name):
        where, stop = f"games/{name}, from the save {path.name}", number + PLAYED_ON
        follow(story.restore(path), steps, where, start=number, stop=stop, with_odds=False)


@each_game
def test_a_save_opens_whole_in_the_bundled_game(unpacked, version, name):
    for save in opened_saves(unpacked(version), version, name):
        game, changes = save.game, archive.GOES_BACK.get(save.name)
        where = f"the save {save.name} in the bundled game, which says {game.notices}"
        assert save.went_back == (changes is not None), where
        assert save.losses == archive.RESETS.get(save.name, []), where
        same(save.saved | (changes or {}), save.now, where)
        for _ in range(PLAYED_ON):
            if not game.over:
                game.choose(0)
        assert game.ending or not game.over, f"{where}, stops with no ending"


@each_game
def test_no_save_goes_back_past_the_scene_in_play(unpacked, version, name):
    """No correction excuses this. Going back further would take back a scene's visit."""
    story, folder = archive.load(name), unpacked(version)
    for path in [*folder.glob(f"saves/{name}/*"), *folder.glob(f"home/{name}/*/*.toml")]:
        game, visits = (
            story.restore(path),
            parsed(path.read_text("utf-8"))["state"].get("visits", {}),
        )
        scenes = game.value("every(scene)")
        for qualified, count in visits.items():
            thing = archive.renamed(re.sub(r"^\w+\.", "", qualified))
            if thing in scenes and observing.can_read(game, thing):
                assert game.value(f"visits({thing})") >= count, f"{path.name} loses {thing}"
