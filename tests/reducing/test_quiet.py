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
        states.append(error.diagnostics[0].code)  # its place is found by playing again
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


COUNTING = """
    var n = 0
    def one(a: int) = a - a + 1
    def three(a: int) = one(a) + one(a) + one(a)
    story s:
        * Count.
            while n < 600000:
                n += three(n)
"""
CHAIN = "".join(f"def f{n}: int = f{n + 1}\n" for n in range(210)) + (
    "def f210 = n\nvar n = 0\nstory s:\n    * Go.\n        n = f0\n"
)
SHORT_FORMULAS = """
    var n = 0
    def share(of: int) = 6 / of
    always n < 5
    always n != 3
    story s:
        * Divide.
            n = share(n)
        * Set.
            n = d6
        * Stop.
"""


@pytest.mark.parametrize(
    ("text", "runs", "told"),
    [
        (SHOUTING, 4, ["characters were shown"]),
        (COUNTING, 1, ["steps without asking"]),
        (CHAIN, 1, ["nested more than"]),
        (SHORT_FORMULAS, 60, ["story.wyld:2", "story.wyld:3", "story.wyld:4"]),
    ],
    ids=["too much text", "too many steps", "too many calls", "faults in short formulas"],
)
def test_simulate_reports_the_same(cli, write, monkeypatch, text, runs, told):
    arguments = ("simulate", write(text, "story.wyld"), "--runs", runs, "--jobs", 1)
    with_text = cli(*arguments).output
    monkeypatch.setattr(quieting, "_LEAST_COST", -1)
    monkeypatch.setattr(quieting, "_COST_A_ROUTINE", -1)
    assert cli(*arguments).output == with_text
    assert all(words in with_text for words in told), with_text
