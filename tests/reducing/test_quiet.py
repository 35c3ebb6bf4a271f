"""A quiet story plays the same games as the story itself."""

import random

import pytest

import wutherwyld
from tests.runtime.story_generator import Author
from tests.solving.small_games import small_game
from wutherwyld.reducing import quiet as quieting
from wutherwyld.runtime.errors import PlayError
from wutherwyld.search import stepping
from wutherwyld.search.rng import Rng
from wutherwyld.testing.random_run import play_random_games


def course(story, seed):
    rng, states = Rng(seed), []
    try:
        game = stepping.begin(story, seed)
        while len(states) < 40:
            offered = [*map(stepping.key_of, game.options)] if not game.over else game.ending
            states.append((offered, game.values, game.dice, stepping.visits(game.marks)))
            if game.over:
                break
            game = stepping.advance(game, rng.pick(game.options))
    except PlayError as error:
        states.append(stepping.fault_key(error.diagnostics[0]))
    return states


def assert_same(story, games):
    quiet = quieting.quiet(story)
    assert [course(quiet, n) for n in range(games)] == [course(story, n) for n in range(games)]
    return quiet is not story


@pytest.mark.parametrize("write_one", [lambda chance: Author(chance).story(), small_game])
def test_generated_stories(write, write_one):
    paths = (write(write_one(random.Random(seed)), f"story{seed}.wyld") for seed in range(20))
    assert sum(assert_same(wutherwyld.load(path)._linked, games=8) for path in paths) > 15


def test_lyretta():
    assert assert_same(wutherwyld.load("lyretta")._linked, games=4)


SHOUTING = """
    var n = 0
    story s:
        * Count.
            n = d3 - 1
            > {6 / n}
        * Shout.
            while true:
                > Shout {n}, so long that ten million characters come before a million steps do.
"""


def test_simulate_reports_the_same(cli, write, monkeypatch):
    arguments = ("simulate", write(SHOUTING), "--runs", 4, "--jobs", 1)
    with_text = cli(*arguments).output
    monkeypatch.setattr(quieting, "_LEAST_COST", -1)
    monkeypatch.setattr(quieting, "_COST_A_ROUTINE", -1)
    assert cli(*arguments).output == with_text
    assert "characters were shown" in with_text


def test_a_long_run_of_test_plays_the_same_games(monkeypatch):
    """Its choices depend on the steps that each one costs, and text costs steps."""
    story = wutherwyld.load("lyretta")
    short, _ = play_random_games(story, 0, 4, 1, lambda _: None)
    monkeypatch.setattr(quieting, "_LEAST_COST", -1)
    monkeypatch.setattr(quieting, "_COST_A_ROUTINE", -1)
    assert play_random_games(story, 0, 4, 1, lambda _: None)[0] == short
