"""The released games, frozen with their rules, play as they did."""

import pytest

from tests.released import archive
from tests.released.comparing import follow


@pytest.mark.parametrize(("version", "name"), archive.names_in("games"))
def test_the_same_seed_and_choices_give_the_same_game(unpacked, version, name):
    story = archive.load(unpacked(version) / "stories" / name)
    for seed, steps in archive.recording(version, f"games/{name}").items():
        follow(story.start(int(seed)), steps, f"games/{name}, seed {seed}")


@pytest.mark.parametrize(("version", "name"), archive.names_in("stories"))
def test_a_frozen_story_passes_its_own_tests(unpacked, cli, version, name):
    result = cli("test", unpacked(version) / "stories" / name, "--runs", 0)
    assert result.exit_code == 0, result.output
