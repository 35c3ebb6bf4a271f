"""The solver agrees with a naive one, on stories that are written at random."""

import random
from statistics import fmean

import pytest

import wutherwyld
from tests.runtime.story_generator import Author
from tests.solving.naive import Naive, TooLarge
from tests.solving.small_games import small_game
from wutherwyld.solving import solve_story

STORIES = 24
# Only the solver knows which values can be left out, so the ending depends on a few at random.
VERDICT = """
    if <bool>:
        end triumph
ending triumph:
    won: true
"""


def any_story(chance):
    author = Author(chance)
    text = author.story()
    verdict = Author(chance).fill(VERDICT, 2)
    story, anytime, rest = text.partition("\nanytime:")
    return f"{story}{verdict}{anytime}{rest}".replace("d6", "d3").replace("(2, 6)", "(2, 3)")


def compare(story, runs, most_visits):
    """Whether the naive solver could finish, so that there was something to compare."""
    try:
        naive = Naive(story, runs, most_visits)
        best, at_random = (naive.chance(lambda _, won: won, choose) for choose in (max, fmean))
        names = ("none", "error", "done", "triumph")
        endings = {n: naive.chance(lambda name, _, n=n: name == n, fmean) for n in names}
    except TooLarge:
        return False
    found = solve_story(story, positions=20_000)
    assert found["exact"], found["doubts"]
    assert (found["best_win"], found["random_win"]) == pytest.approx((best, at_random), abs=1e-9)
    assert {n: found["endings"].get(n, 0) for n in names} == pytest.approx(endings, abs=1e-9)
    assert sum(found["endings"].values()) == pytest.approx(1, abs=1e-9)
    kinds = {fault["kind"] for fault in found["faults"]}
    assert ("error" in kinds, "no-ending" in kinds) == (endings["error"] > 0, endings["none"] > 0)
    assert ("endless" in kinds) == (found["endings"]["endless"] > 0)
    assert all(fault["test"] for fault in found["faults"])
    return True


@pytest.mark.parametrize(("write_one", "most_visits"), [(any_story, 99), (small_game, 2)])
def test_the_answers_are_those_of_a_naive_solver(write, write_one, most_visits):
    compared = 0
    for seed in range(STORIES):
        story = wutherwyld.load(write(write_one(random.Random(seed)), f"story{seed}.wyld"))
        compared += compare(story, 1_500, most_visits)
    assert compared > STORIES // 3
