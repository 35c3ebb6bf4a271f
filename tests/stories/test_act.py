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

# Two more dice set each act up, so one game serves every case.
ACTS = """
use wutherwyld
var result = setback
story trial "Trial":
    while true:
        * Act
        momentum = d13 - 7
        fury.score = d5 - 2
        result = act(fury)
"""


class Trial:
    """Plays an act on a fork of one game, with the dice that it is given."""

    def __init__(self, story):
        self.faces = []
        self.game = story.start(roller=lambda count, _: [self.faces.pop(0) for _ in range(count)])

    def answer(self, game, choice, *faces):
        self.faces += faces
        game = game.fork()
        game.choose(choice)
        assert self.faces == []
        return game

    def roll(self, momentum, modifier, dice):
        return self.answer(self.game, 0, momentum + 7, modifier + 2, *dice)


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    path = tmp_path_factory.mktemp("act") / "trial.wyld"
    path.write_text(ACTS, encoding="utf-8")
    return Trial(wutherwyld.load(path))


def outcome(game):
    assert game.options[0].label == "Act"
    return game.value("result"), game.value("momentum")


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


@pytest.mark.parametrize("momentum", range(-6, 1))
def test_a_roll_without_momentum_stands(trial, momentum):
    for modifier, dice in product(MODIFIERS, THROWS):
        got = outcome(trial.roll(momentum, modifier, dice))
        assert got == calculated(momentum, modifier, dice), (modifier, dice)


@pytest.mark.parametrize("momentum", FACES)
def test_keeping_the_roll_and_swapping_or_rerolling_either_die(trial, momentum):
    for modifier, dice in product(MODIFIERS, THROWS):
        game = trial.roll(momentum, modifier, dice)
        cases = {("Keep",): (momentum, dice)}
        for old, other in (dice, dice[::-1]):
            if old != momentum:
                cases[f"Swap the {old}",] = old - 1, (momentum, other)
            for new in FACES:
                cases[f"Reroll the {old}", new] = momentum - 1, (new, other)
        for answer, (left, final) in cases.items():
            got = outcome(trial.answer(game, *answer))
            assert got == calculated(left, modifier, final), (modifier, dice, answer)


@pytest.mark.parametrize(
    ("momentum", "table"),
    [
        (0, [(21, 12, 3), (15, 15, 6), (10, 16, 10), (6, 15, 15), (3, 12, 21)]),
        (-3, [(25, 8, 3), (21, 9, 6), (17, 11, 8), (15, 10, 11), (14, 7, 15)]),
    ],
)
def test_grades_in_36_rolls(trial, momentum, table):
    for modifier, expected in zip(MODIFIERS, table, strict=True):
        counts = Counter(outcome(trial.roll(momentum, modifier, dice))[0] for dice in THROWS)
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
