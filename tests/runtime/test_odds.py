import random
from collections import Counter
from fractions import Fraction
from itertools import product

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
    ending done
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
        ["end done"],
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


@pytest.fixture
def roll(story_with):
    """The story whose one option calls a procedure with this body."""

    def roll(body, more=""):
        block = "".join(f"\n    {line}" for line in body.split("\n"))
        rules = f"enum luck: bad, good\nprocedure roll -> luck:{block}\n{more}"
        return story_with("* Try.\n    let got = roll()\n    > {got}", rules)

    return roll


def good_if(condition):
    return f"return good if {condition} else bad"


D6, D10, D20, D100 = (icepool.d(sides) for sides in (6, 10, 20, 100))
COUNTING_LOOP = "let hits = 0\nfor face in pool(10, 6):\n    if face >= 5:\n        hits += 1\n"
REROLL = (
    "let faces = pool(8, 6)\n? You roll {faces}.\n* Keep.\n"
    "* [for i in 1..8] [if faces[i] < 6] Reroll the {faces[i]}.\n    faces[i] = d6\n"
)


TABLETOP_HELPERS = (
    "var last: list of int = []\ndef best(faces: list of int) = max(faces)\n"
    "procedure throw(n: int) -> list of int:\n    return pool(n, 6)"
)
TABLETOP = [
    (good_if("10d6 > 37"), 10 @ D6 > 37),
    (good_if("sum(pool(6, 10)) > 40"), 6 @ D10 > 40),
    (good_if("max(pool(10, 6)) == 6"), D6.highest(10) == 6),
    (good_if("min(pool(6, 10)) > 2"), D10.lowest(6) > 2),
    (good_if("count(pool(10, 6), 6) >= 2"), 10 @ (D6 == 6) >= 2),
    (good_if("10 in pool(6, 10)"), D10.highest(6) == 10),
    (good_if("len([f for f in pool(6, 10) if f >= 8]) > 1"), 6 @ (D10 >= 8) > 1),
    (
        good_if("sum([f for f in pool(6, 10) if f > 7]) > 17"),
        6 @ D10.map(lambda f: f * (f > 7)) > 17,
    ),
    (good_if("sorted(pool(6, 10))[5] > 7"), D10.highest(6, 1, 1) > 7),
    (good_if("3d20 > 33"), 3 @ D20 > 33),
    (good_if("d20 + d20 + d20 > 33"), 3 @ D20 > 33),
    (good_if("2d100 > 120"), 2 @ D100 > 120),
    (good_if("d100 > d100"), D100 > D100),
    (good_if("max(pool(2, 100)) > 70"), D100.highest(2) > 70),
    (good_if("4d6kh3 > 14"), D6.highest(4, 3) > 14),
    (good_if("3d20kl1 > 9"), D20.lowest(3) > 9),
    (good_if("4dF > 0"), 4 @ (icepool.d(3) - 2) > 0),
    (good_if("max(pool(6, 10)) > max(pool(10, 6))"), D10.highest(6) > D6.highest(10)),
    (good_if("50d6 > 180"), 50 @ D6 > 180),
    (COUNTING_LOOP + good_if("hits > 3"), 10 @ (D6 >= 5) > 3),
    (REROLL + good_if("max(faces) == 6"), D6.highest(8) == 6),
    ("last = throw(9)\n" + good_if("best(last) == 6"), D6.highest(9) == 6),
]


@pytest.mark.parametrize(("body", "die"), TABLETOP)
def test_tabletop_dice_are_exact(roll, body, die):
    odds = roll(body, TABLETOP_HELPERS).start(0).odds(0)
    assert odds.exact
    assert odds.chances["good"] == Fraction(die.quantity(True), die.denominator())


READS = [
    *("sum(a)", "max(a)", "min(a)", "a[1]", "a[3]", "count(a, 2)", "count(a, n)", "index(a, 3)"),
    *("sorted(a)[2]", "len([f for f in a if f > n])", "sum([f for f in a if f in 2..3])"),
    *(
        "[f for f in a + [1] if f < 4][1]",
        "max([f % 3 for f in a])",
        "sum([1 for f in a if 3 > f])",
    ),
    *("len([f for f in a if f == max(a)])", "len([f for f in a for g in a if f < g])", "top(a)"),
    *(
        "(1 if n in a else 0)",
        "[f * turn for f in a][2]",
        "sum([f * turn for f in a])",
        "(1 if a == [1, 2, 3] else 0)",
        'len([1 for x in [0] if "{a}" == "3, 2 and 1"])',
    ),
]
CHANGES = [
    *("pass", "a[2] = n", "a -= 2\na += 1", "kept = a\na = kept", "a = sorted(a)", "a = same(a)"),
    "for f in a:\n    if f > n:\n        n += 1",
    "for f in a:\n    if f > 2:\n        n += f",
    "for f in a:\n    n = f",
    "for f in a:\n    if f > level:\n        count_up += 1\nn = count_up",
    "* [for f in a] Take {f}.\n    n = f",
    "watched = a",
]
HELPERS = """
var kept: list of int = []
var count_up = 0
def turn = vary(1, 2, 5)
def level = count_up + 1
var watched: list of int = []:
    on change(wanted):
        count_up = wanted[1]
def top(faces: list of int) = max(faces)
def same(faces: list of int) = faces
"""


@pytest.mark.parametrize("seed", range(96))
def test_grouping_never_changes_the_odds(roll, seed):
    """Against every ordering of the dice, each played for real."""
    chance = random.Random(seed)
    score = f"{chance.choice(READS)} + {chance.choice(READS)} + n + count_up"
    body = f"let a = pool(3, 4)\nlet n = 2\n{CHANGES[seed % len(CHANGES)]}\n"
    story = roll(body + good_if(f"({score}) % 3 == 0"), HELPERS)
    played = Counter()
    for faces in product(range(1, 5), repeat=3):
        game = story.start(0, dice=faces)
        while not game.over:
            game.choose(0)
        played[game.text] += 1
    odds = story.start(0).odds(0)
    assert odds.chances == {name: Fraction(played[name], 64) for name in ("bad", "good")}


@pytest.mark.parametrize("face", [1, 6])
def test_a_roll_that_can_end_the_game(roll, face):
    body = f"let face = d6\nif face == {face}:\n    end drowned\n" + good_if("face in 3..4")
    odds = roll(body, "ending drowned:\n    * Sink {d}.\nvar d = 0").start(0).odds(0)
    assert (odds.exact, str(odds)) == (True, "bad 50%, good 33%, drowned 17%")


def test_a_roll_that_can_go_elsewhere(roll):
    body = "let n = d4\nif n == 1:\n    goto pit\nif n == 2:\n    leave s\nplay hall\n"
    more = "scene pit\nscene hall:\n    goto pit"
    assert (
        str(roll(body + "return good", more).start(0).odds(0))
        == "bad 0%, good 50%, leave s 25%, pit 25%"
    )


def test_a_helper_that_returns_an_enum_without_rolling_is_not_the_roll(roll):
    more = "procedure graded(n: int) -> luck:\n    " + good_if("n > 4")
    assert str(roll("return graded(d6)", more).start(0).odds(0)) == "bad 67%, good 33%"


EXPLODING = "let face = d6\nlet total = face\nwhile face == 6:\n    face = d6\n    total += face\n"


OUT_OF_REACH = [
    (EXPLODING + good_if("total > 8"), 1 / 9),
    ("let face = 1\nwhile face == 1:\n    face = d6\n" + good_if("face > 4"), 0.4),
    (good_if("pool(12, 6)[5] > 4"), 1 / 3),
    (good_if("sum([d6 for n in 1..8]) > 28"), 0.46),
    (good_if("d1000000 > 250000"), 0.75),
    (good_if("1000d6 > 3500"), 0.496),
]


@pytest.mark.parametrize(("body", "truth"), OUT_OF_REACH)
def test_an_estimate_is_near_the_same_in_any_game_and_leaves_the_dice_alone(roll, body, truth):
    story = roll(body)
    game, twin = story.start(1), story.start(1)
    odds = game.odds(0)
    assert not odds.exact
    assert abs(odds.chances["good"] - truth) < (0.1 if "1000d6" in body else 0.04)
    assert str(odds).startswith("bad about ")
    assert odds == story.start(2).odds(0)
    game.choose(0)
    twin.choose(0)
    assert game == twin
