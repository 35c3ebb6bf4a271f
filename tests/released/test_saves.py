"""A release's saves open in its frozen games, and in the games as they are bundled today."""

import json
import re

import pytest

from tests.released import archive, observing
from tests.released.comparing import follow, same, states
from wutherwyld.compiled.words import ENGLISH

PLAYED_ON = 15  # questions after a save

each_game = pytest.mark.parametrize(("version", "name"), archive.names_in("saves"))


def saves(folder, version, name):
    """Each save's path, the steps of its game, and the number of the step that it holds."""
    games = archive.recording(version, f"games/{name}")
    for path in sorted((folder / "saves" / name).iterdir()):
        seed, number = path.stem.split("-")
        yield path, games[seed], int(number)


def is_public(expression):
    return not re.search(r"\b_", expression)


def renamed(state):
    """The state, with today's spelling of each private name that has been made public."""
    text = re.sub(r"\b_\w+", lambda name: archive.RENAMED.get(name[0], name[0]), json.dumps(state))
    return json.loads(text)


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
        *_, state = states(steps[: number + 1])
        state = renamed(state)
        # A private name may be renamed, so it is compared only if it is still there.
        kept = [key for key in state if is_public(key) or observing.can_read(game, key)]
        screen, said = steps[number]["screen"], " ".join(game.notices)
        saved = {key: state[key] for key in kept} | {key: screen[key] for key in ("over", "ending")}
        now = observing.state(game, kept) | {"over": game.over, "ending": game.ending}
        save = f"{version}/{name}/{path.stem}"
        changes = archive.GOES_BACK.get(save)
        where += f", which says {game.notices}"
        assert ("goes back" in said) == (changes is not None), where
        lost = [notice for notice in game.notices if re.search("dropped|reset", notice)]
        if save in archive.RESETS:
            [reset] = [notice for notice in lost if archive.RESETS[save] in notice]
            lost.remove(reset)
        had_dropped = any(gone in path.read_text(encoding="utf-8") for gone in archive.DROPPED)
        assert lost in ([], [ENGLISH["save_private"]] * had_dropped), where
        same(saved | (changes or {}), now, where)
        for _ in range(PLAYED_ON):
            if not game.over:
                game.choose(0)
