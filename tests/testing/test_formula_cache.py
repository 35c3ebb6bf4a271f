"""The formula cache changes nothing that a game shows, holds or spends."""

import pytest

import wutherwyld
from wutherwyld.runtime.errors import PlayError
from wutherwyld.search import formula_cache, stepping
from wutherwyld.search.formula_cache import with_formula_cache
from wutherwyld.search.rng import Rng


def course(story, seed, most_choices):
    rng, machine = Rng(seed), stepping.begin(story, seed)
    states = []
    while not machine.over and len(states) < most_choices:
        try:
            machine = stepping.advance(machine, rng.pick(machine.options))
        except PlayError as error:
            return [*states, str(error)]
        states.append((machine.events, machine.options, machine.values, machine.steps))
    return states


def assert_same(story, games, most_choices):
    cached = with_formula_cache(story._linked)
    for seed in range(games):
        assert course(cached, seed, most_choices) == course(story._linked, seed, most_choices)


@pytest.mark.parametrize("name", ["lyretta", "fearsome_wilderness", "forest_of_radgost"])
def test_bundled_games_go_the_same(name):
    assert_same(wutherwyld.load(name), games=2, most_choices=60)


def test_games_go_the_same_once_caches_are_given_up(monkeypatch):
    monkeypatch.setattr(formula_cache, "_FIRST_CREDIT", 10)
    assert_same(wutherwyld.load("lyretta"), games=1, most_choices=60)


DECLARATIONS = """
    var n = 0
    kind beast:
        var fed = 0
        def mood = self.fed + 1
    beast ox "Ox {n}"
    beast hen:
        mood: n * 2
    scene yard:
        > Mud.
    table weather: d2 of text
        1: "Rain {n}"
        2: "Fog"
    def down(k: int) -> int = 0 if k == 0 else sum([down(k - 1) for _ in [1]])
    def through(k: int) -> int = down(150) if k == 0 else through(k - 1)
"""


@pytest.mark.parametrize(
    "item",
    [
        "n",
        "b.fed",
        "b.mood",
        '"{b}"',
        "visits(yard)",
        "weather[1]",
        'vary("a", "b", "c")',
        "through(20 * n)",
    ],
)
def test_a_formula_is_worked_out_again_when_what_it_reads_changes(load, item):
    story = f"""
    def shown = [{item} for b in every(beast)]
    story s:
        while true:
            > {{shown}}
            * Count
                n += 1
            * Feed
                ox.fed += 1
            * Visit
                play yard
            * Reset
                reset ox
    """
    assert_same(load(DECLARATIONS + story), games=3, most_choices=20)
