"""The careful player's dice are fair, and a few of them cover a roll."""

from collections import Counter

import pytest

from wutherwyld.compiled.instructions import FUDGE
from wutherwyld.search.rng import Rng
from wutherwyld.simulation.careful.samples import Samples, independent_dice


def rolls(seed, count, sides, times):
    samples = Samples(Rng(seed))
    return [samples.dice(number)(0, count, sides) for number in range(times)]


@pytest.mark.parametrize("seed", range(5))
def test_six_samples_show_every_face_and_three_cover_the_totals(seed):
    assert sorted(rolls(seed, 1, 6, 6)) == [(face,) for face in range(1, 7)]
    low, middling, high = sorted(map(sum, rolls(seed, 2, 6, 3)))
    assert low <= 6 <= middling <= 8 <= high


@pytest.mark.parametrize(("count", "sides"), [(2, 6), (1, 20), (5, 6)])
def test_each_die_is_fair(count, sides):
    faces = Counter(roll[-1] for roll in rolls(0, count, sides, 200 * sides))
    assert sorted(faces) == list(range(1, sides + 1))
    assert all(150 < times < 250 for times in faces.values())


def test_two_rolls_in_one_sample_are_independent():
    samples = Samples(Rng(0))
    pairs = Counter((samples.dice(n)(0, 1, 6), samples.dice(n)(1, 1, 6)) for n in range(3600))
    assert len(pairs) == 36
    assert all(60 < times < 140 for times in pairs.values())


@pytest.mark.parametrize("count", [1, 4, 9])
def test_a_fudge_die_shows_each_of_its_faces_as_often(count):
    independent = independent_dice(Rng(0))
    for pools in (rolls(0, count, FUDGE, 600), [independent(0, count, FUDGE) for _ in range(600)]):
        faces = Counter(pool[-1] for pool in pools)
        assert sorted(faces) == [-1, 0, 1]
        assert all(150 < times < 250 for times in faces.values())
