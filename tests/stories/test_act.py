"""Every act, and the figures in the manual, against an independent calculation."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import wutherwyld

FACES = range(1, 7)
THROWS = list(product(FACES, FACES))
MODIFIERS = range(-1, 4)
GRADES = ("setback", "tradeoff", "breakthrough")

# The first two dice set the trial up, so one loaded story serves every case.
ONE_ACT = """
use wutherwyld
story trial "Trial":
    momentum = d13 - 7
    fury.score = d5 - 2
    let result = act(fury)
    > {result} {momentum}
"""


@pytest.fixture(scope="module")
def one_act(tmp_path_factory):
    path = tmp_path_factory.mktemp("act") / "trial.wyld"
    path.write_text(ONE_ACT, encoding="utf-8")
    return wutherwyld.load(path)


def played(story, momentum, modifier, dice, answer=None):
    game = story.start(seed=0, dice=[momentum + 7, modifier + 2, *dice])
    if answer:
        game.choose(answer)
    assert game.over
    grade, after = game.text.split()[-2:]
    return grade, int(after)


def calculated(momentum, modifier, dice):
    """The grade and the momentum after it, for dice as they finally count."""
    total = sum(dice) + modifier
    if total >= 7 and -momentum in dice:
        return "setback", 0
    if total >= 10:
        return "breakthrough", min(momentum + 1, 6)
    if total >= 7:
        return "tradeoff", momentum
    momentum -= 1
    if momentum > min(dice):
        momentum -= 1
    return "setback", max(momentum, -6)


@pytest.mark.parametrize("momentum", range(-6, 7))
def test_keeping_the_roll(one_act, momentum):
    answer = "Keep" if momentum > 0 else None
    for modifier, dice in product(MODIFIERS, THROWS):
        got = played(one_act, momentum, modifier, dice, answer)
        assert got == calculated(momentum, modifier, dice), (modifier, dice)


@pytest.mark.parametrize("momentum", FACES)
def test_swapping_either_die(one_act, momentum):
    for modifier, dice, place in product(MODIFIERS, THROWS, (0, 1)):
        old, other = dice[place], dice[1 - place]
        got = played(one_act, momentum, modifier, dice, f"Swap the {old}")
        assert got == calculated(old - 1, modifier, (momentum, other)), (modifier, dice, old)


@pytest.mark.parametrize("momentum", FACES)
def test_rerolling_either_die(one_act, momentum):
    for modifier, dice, place, new in product(MODIFIERS, THROWS, (0, 1), FACES):
        old, other = dice[place], dice[1 - place]
        got = played(one_act, momentum, modifier, [*dice, new], f"Reroll the {old}")
        assert got == calculated(momentum - 1, modifier, (new, other)), (modifier, dice, old, new)


@pytest.mark.parametrize(
    ("momentum", "table"),
    [
        (0, [(21, 12, 3), (15, 15, 6), (10, 16, 10), (6, 15, 15), (3, 12, 21)]),
        (-3, [(25, 8, 3), (21, 9, 6), (17, 11, 8), (15, 10, 11), (14, 7, 15)]),
    ],
)
def test_grades_in_36_rolls(one_act, momentum, table):
    for modifier, expected in zip(MODIFIERS, table, strict=True):
        counts = Counter(played(one_act, momentum, modifier, dice)[0] for dice in THROWS)
        assert tuple(counts[grade] for grade in GRADES) == expected


def test_boons_in_36_rolls(load):
    story = load('use wutherwyld\nstory trial "Trial":\n    begin\n')
    games = [story.start(seed=0, dice=list(dice)) for dice in THROWS]
    counts = Counter(game.value("starting_boon") for game in games)
    assert [counts[boon] for boon in games[0].value("every(boons)")] == [11, 9, 7, 5, 3, 1]


def test_twelve_explore_rolls_show_10_33_encounters(load):
    lines = [
        "use wutherwyld",
        'story trial "Trial":',
        "    explore lands",
        "table lands: d6 of region",
    ]
    for land in FACES:
        lines += [f"table rows{land}: d6 of encounter", f"region land{land} in lands {land}:"]
        lines += [f"    encounters: rows{land}"]
        lines += [f"encounter place{land}{row} in rows{land} {row}" for row in FACES]
    story = load("\n".join(lines))
    seen = "first([e for e in every(encounter) if visits(e) > 0])"
    found = Counter(story.start(seed=0, dice=list(dice)).value(seen) for dice in THROWS)

    assert list(found) == [f"place{land}{row}" for land, row in THROWS]
    mean = sum(1 - (1 - Fraction(count, 36)) ** 12 for count in found.values())
    assert round(float(mean), 2) == 10.33
