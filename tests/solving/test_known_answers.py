"""Games whose chances are known from outside."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from wutherwyld.simulation.simulator import simulate
from wutherwyld.solving import solve_story


def exactly(chance):
    return pytest.approx(float(chance), abs=1e-9)


CRAPS = """
    story craps:
        end home if pass_line() else lost
    procedure pass_line -> bool:
        let point = 2d6
        if point in [2, 3, 7, 11, 12]:
            return point in [7, 11]
        let thrown = 0
        while thrown != point and thrown != 7:
            thrown = 2d6
            > You throw {thrown}.
        return thrown == point
"""


def test_the_pass_line_at_craps(solve):
    found = solve(CRAPS)
    assert (found["exact"], found["faults"]) == (True, [])
    assert found["best_win"] == found["random_win"] == exactly(Fraction(244, 495))


def casino(start, goal, stakes, wins):
    return f"""
        var purse = {start}
        story casino:
            while purse in 1..{goal - 1}:
                * [for stake in {stakes}] Bet {{stake}}.
                    purse += stake if {wins} else -stake
            end home if purse > 0 else lost
    """


@pytest.mark.parametrize(("start", "goal"), [(3, 10), (1, 1_000)])
def test_a_fair_gamblers_ruin(solve, start, goal):
    found = solve(casino(start, goal, "[1]", "d2 == 1"))
    assert found["exact"]
    assert found["best_win"] == found["endings"]["home"] == exactly(Fraction(start, goal))


def test_bold_play_is_best_in_an_unfair_casino(solve):
    def bold(purse, p=Fraction(18, 38)):
        stake = min(purse, 16 - purse)
        return p * bold(purse + stake) + (1 - p) * bold(purse - stake) if stake else purse // 16

    found = solve(casino(5, 16, "1..min(purse, 16 - purse)", "d38 <= 18"))
    assert found["best_win"] == found["options"][-1]["best_win"] == exactly(bold(5))
    assert found["options"][1]["best_win"] < found["best_win"] - 1e-4


def test_a_walk_on_a_square_leaves_by_each_side_alike(solve):
    """Too well connected to eliminate at first, and too slow to leave to iterate."""
    found = solve("""
        var x = 0
        var y = 0
        story walk:
            while x in -14..14 and y in -14..14:
                let way = d4
                x += [1, -1, 0, 0][way]
                y += [0, 0, 1, -1][way]
            end home if x > 14 else lost
    """)
    assert (found["exact"], found["best_win"]) == (True, exactly(0.25))


FIGHT = """
    var stamina = 8
    var foe = 10
    var luck = 9
    procedure lucky -> bool:
        luck -= 1
        return 2d6 <= luck + 1
    story fight:
        while stamina > 0 and foe > 0:
            let lead = 2d6 + 9 - (2d6 + 10)
            if lead > 0:
                * Wound it.
                    foe -= 2
                * [if luck > 1] Test your Luck.
                    foe -= 4 if lucky() else 1
            elif lead < 0:
                * Take the blow.
                    stamina -= 2
                * [if luck > 1] Test your Luck.
                    stamina -= 1 if lucky() else 3
        end home if stamina > 0 else lost
"""


def test_a_fight_with_luck_by_backward_induction(solve):
    """The method of Johnston, in arXiv 2002.10172."""
    totals = [a + b for a, b in product(range(1, 7), repeat=2)]
    leads = [ours - theirs - 1 for ours, theirs in product(totals, repeat=2)]
    wounds = Fraction(sum(lead > 0 for lead in leads), sum(lead != 0 for lead in leads))

    @cache
    def wins(stamina, foe, luck):
        if stamina <= 0 or foe <= 0:
            return stamina > 0
        lucky = Fraction(sum(total <= luck for total in totals), 36)

        def best(plain, good, bad):
            tested = lucky * wins(*good, luck - 1) + (1 - lucky) * wins(*bad, luck - 1)
            return max(wins(*plain, luck), tested if luck > 1 else 0)

        ahead = best((stamina, foe - 2), (stamina, foe - 4), (stamina, foe - 1))
        behind = best((stamina - 2, foe), (stamina - 1, foe), (stamina - 3, foe))
        return wounds * ahead + (1 - wounds) * behind

    assert solve(FIGHT)["best_win"] == exactly(wins(8, 10, 9))


@pytest.mark.parametrize(("player", "chance"), [("random", "random_win"), ("careful", "best_win")])
def test_simulated_players_win_as_often_as_it_says(story, player, chance):
    fight, runs = story(FIGHT), 1_500
    tally = simulate(fight, player, 0, runs, 1, lambda _: None)
    assert tally.wins / runs == pytest.approx(solve_story(fight)[chance], abs=1 / runs**0.5)


@pytest.mark.parametrize(
    ("roll", "chance"),
    [
        ("4d6kh3 == 18", Fraction(21, 1296)),
        ("2d20kl1 == 20", Fraction(1, 400)),
        ("4dF == 4", Fraction(1, 81)),
        ("count(pool(8, 6), 6) == 0", Fraction(5, 6) ** 8),
        ("pool(3, 6)[2] == 6", Fraction(1, 6)),
        ("shuffle([1, 2, 3, 4]) == [1, 2, 3, 4]", Fraction(1, 24)),
    ],
)
def test_each_sort_of_roll(solve, roll, chance):
    found = solve(f"story s:\n    end home if {roll} else lost")
    assert (found["exact"], found["best_win"]) == (True, exactly(chance))
