"""A sample of what `wutherwyld test STORY --runs 1000` does for each bundled game."""

import json

import pytest

GAMES = {
    "lyretta": 100,
    "wenora": 50,
    "wilderness_exploration": 20,
    "fearsome_wilderness": 8,
    "forest_of_radgost": 4,
}


@pytest.mark.parametrize(("name", "runs"), GAMES.items())
def test_every_random_game_reaches_an_ending(cli, name, runs):
    result = cli("simulate", name, "--runs", runs, "--format", "json")
    summary = json.loads(result.stdout)
    assert (result.exit_code, summary["errors"]) == (0, 0)
    assert sum(count for ending, count in summary["endings"].items() if ending != "none") == runs
