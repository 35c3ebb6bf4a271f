"""A release's saves open in its frozen games, and in the games as they are bundled today."""

import re

import pytest

from tests.released import archive, observing
from tests.released.comparing import follow, same, states

PLAYED_ON = 15  # questions after a save
LONGEST_SCENE = 25  # questions that a scene which starts again may take back

each_game = pytest.mark.parametrize(("version", "name"), archive.names_in("saves"))


def saves(folder, version, name):
    """Each save's path, the steps of its game, and the number of the step that it holds."""
    games = archive.recording(version, f"games/{name}")
    for path in sorted((folder / "saves" / name).iterdir()):
        seed, number = path.stem.split("-")
        yield path, games[seed], int(number)


def is_public(expression):
    return not re.search(r"\b_", expression)


@each_game
def test_a_save_opens_in_its_frozen_game_with_no_notice_and_plays_on(unpacked, version, name):
    story = archive.load(unpacked(version) / "stories" / name)
    for path, steps, number in saves(unpacked(version), version, name):
        where, stop = f"games/{name}, from the save {path.name}", number + PLAYED_ON
        follow(story.restore(path), steps, where, start=number, stop=stop, with_odds=False)


@each_game
def test_a_save_opens_whole_in_the_bundled_game(unpacked, version, name):
    story = archive.load(name)
    for path, steps, number in saves(unpacked(version), version, name):
        game, where = story.restore(path), f"the save {name}/{path.name} in the bundled game"
        history = [*states(steps[: number + 1])]
        # A private name may be renamed, so it is compared only if it is still there.
        kept = [key for key in history[-1] if is_public(key) or observing.can_read(game, key)]
        saved, now = {key: history[-1][key] for key in kept}, observing.state(game, kept)
        screen = steps[number]["screen"]
        notices = [
            event.text
            for event in game.events
            if event.kind == "note" and ["note", event.text] not in screen["events"]
        ]
        assert not [notice for notice in notices if "dropped" in notice], where
        if notices:  # a scene began again, so a value may be one that it had a little earlier
            where += f", which says {notices}"
            for key in kept:
                recent = [state[key] for state in history[-LONGEST_SCENE:]]
                if now[key] in recent or key.startswith("visits("):
                    now[key] = saved[key]
        same(saved, now, where)
        same([screen["over"], screen["ending"]], [game.over, game.ending], where)
        for _ in range(PLAYED_ON):
            if not game.over:
                game.choose(0)
