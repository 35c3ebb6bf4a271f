from fractions import Fraction

import icepool
import pytest

RULES = """
    enum grade: setback, tradeoff, breakthrough
    kind attribute:
        var score = 1
    attribute insight "Insight"
    var luck = 0
    def graded(total: int) = setback if total < 7 else tradeoff if total < 10 else breakthrough
    procedure act(using: attribute, bonus = 0) -> grade:
        let total = 2d6 + using.score + bonus
        if luck > 0:
            * Keep.
            * Cheat.
                total = 12
        return graded(total)
    procedure best_of_three -> grade:
        let faces = sorted(pool(3, 6))
        return graded(faces[2] + faces[3])
    procedure one_again -> grade:
        let total = d8
        if total == 1:
            total = d12 + pick([0, 2])
        return graded(total)
    procedure exploding -> grade:
        while d6 == 6:
            pass
        return setback
    procedure huge -> grade:
        return graded(50d6)
    procedure certain -> grade:
        return setback
    procedure fight -> grade:
        * Attack.
        return act(insight)
"""


def graded(die):
    grades = die.map(lambda n: "setback" if n < 7 else "tradeoff" if n < 10 else "breakthrough")
    return {name: grades.probability(name) for name in ("setback", "tradeoff", "breakthrough")}


@pytest.fixture
def odds(story_with):
    def odds(*lines):
        block = "".join(f"\n    {line}" for line in lines)
        return story_with(f"* Try.{block}", RULES).start(0).odds("Try")

    return odds


@pytest.mark.parametrize(
    ("lines", "die"),
    [
        (["> First some prose.", "act insight, -2"], 2 @ icepool.d6 - 1),
        (["luck = 1", "insight.score = 3", "act insight"], 2 @ icepool.d6 + 3),
        (["best_of_three"], icepool.d6.highest(3, 2)),
        (["one_again"], icepool.d8.map({1: icepool.d12 + icepool.Die([0, 2])})),
    ],
)
def test_odds_agree_with_icepool(odds, lines, die):
    assert odds(*lines).chances == graded(die)


def test_odds_are_labelled_with_the_things_passed(odds):
    found = odds("act insight")
    assert found.chances["tradeoff"] == Fraction(4, 9)
    assert str(found) == "Insight: setback 28%, tradeoff 44%, breakthrough 28%"


@pytest.mark.parametrize(
    "lines",
    [
        ["> No roll."],
        ["let x = d6", "act insight"],
        ["let x = pick([1, 2])", "act insight"],
        ["* Sure?", "act insight"],
        ["fight"],
        ["certain"],
        ["exploding"],
        ["huge"],
        ["luck = 1 / 0", "act insight"],
        ["while true:", "    pass"],
    ],
)
def test_no_odds(odds, lines):
    assert odds(*lines) is None


def test_odds_never_touch_the_dice(story_with):
    asked = []
    story = story_with("* Try.\n    let got = act(insight)\n    > {got}", RULES)
    game = story.start(0, dice=[6], roller=lambda *roll: asked.append(roll))
    assert game.odds(0).chances == graded(2 @ icepool.d6 + 1)
    assert asked == []
    game.choose(0)
    assert (game.text, asked) == ("breakthrough", [(1, 6)])
