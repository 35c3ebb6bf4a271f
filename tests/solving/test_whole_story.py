"""Faults, endings, typed answers and estimates."""

import json

import pytest

from tests.solving.conftest import ENDINGS
from wutherwyld.solving.text import as_text

FAULTY = """
    var oil = 1
    always oil >= 0
    story s:
        * Dig.
            if 3d6 == 18 and pick(1..50) == 50:
                oil -= 2
            end home
        * Wander.
            goto marsh
        * Climb.
            goto ledge
        * Fall.
            goto pit
    scene marsh:
        > Nothing more is written.
    scene ledge:
        * Sit.
    scene pit:
        while true:
            * Shout.
"""


def test_each_fault_is_placed_and_has_a_test_that_fails(solve, write, cli):
    faults = solve(FAULTY)["faults"]
    assert [(fault["kind"], fault["source"]) for fault in faults] == [
        ("error", "always oil >= 0"),
        ("no-ending", "scene marsh:"),
        ("no-ending", "* Sit."),
        ("endless", "* Shout."),
    ]
    assert "dice 6, 6, 6" in faults[0]["test"]
    for number, fault in enumerate(faults):
        path = write(FAULTY, f"fault{number}.wyld")
        path.write_text(path.read_text("utf-8") + ENDINGS + fault["test"], "utf-8")
        assert "0 passed, 1 failed" in cli("test", path, "--runs", 0).output


def test_the_endings_sum_to_one_with_what_goes_wrong(solve):
    rare = 1 / 4 / 216 / 50
    expected = {"home": 0.25 - rare, "lost": 0, "none": 0.5, "endless": 0.25, "error": rare}
    found = solve(FAULTY)
    assert found["endings"] == pytest.approx(expected, abs=1e-11)
    assert found["unreachable"] == ["lost"]


def test_dice_that_go_round_for_ever_are_an_error(solve):
    (fault,) = solve("story s:\n    * Go.\n    while d6 < 7:\n        pass\n    end home")["faults"]
    assert (fault["kind"], fault["code"], fault["line"]) == ("error", "step-limit", 3)


def test_a_loop_that_can_be_left_is_no_fault_and_not_the_best_play(solve):
    found = solve("""
        story s:
            while true:
                * Wait.
                * Jump.
                    end home if d10 == 1 else lost
    """)
    assert (found["faults"], found["best_win"]) == ([], pytest.approx(0.1))
    assert [option["ends"] for option in found["options"]] == [1, 1]


def test_options_that_throw_the_win_away(solve):
    found = solve("""
        var key = true
        var spare = false
        story s:
            * Take the spare.
                spare = true
            * Leave it.
            ? Now?
            * Drop the key.
                key = false
            * Drop everything.
                key = false
                spare = false
            * Keep it.
            * Jump.
                end lost
            ? The door.
            * Try it.
            end home if key or spare else lost
    """)
    listed = {option["label"]: option["always"] for option in found["no_win_after"]}
    assert listed == {"Drop the key.": False, "Drop everything.": True}


def test_changes_are_counted_from_the_first_menu(solve):
    text = """
        var gold "Gold" = 0
        story s:
            gold += d6
            * Work.
                gold += d4
            * Rest.
            end home
    """
    found = solve(text, changes=True)
    assert [option["changes"] for option in found["options"]] == [{"gold": 2.5}, {"gold": 0}]
    assert found["changes_exact"]


@pytest.mark.parametrize(
    ("test", "exact", "best"),
    [
        ('word == "moon"', True, 1),
        ('word != "sun"', True, 1),
        ('word in ["moon", "star"]', True, 1),
        ('alike(word, "Moon") and word != "Moon"', True, 1),
        ('mentions(word, "red") and mentions(word, "key")', True, 1),
        ('word == "moon" and word == "star"', True, 0),
        ("number(word, 0) == 41", False, 0),
        ("len(word) == 4", False, 0),
        ('word + "s" == "moons"', False, 0),
    ],
)
def test_a_typed_answer(solve, test, exact, best):
    found = solve(f"""
        story s:
            let word = ask("What rises?", "sun")
            if len(word) > 9:
                > A long word, {{word}}.
            end home if {test} else lost
    """)
    assert (found["exact"], found["best_win"], found["random_win"]) == (exact, best, 0)
    assert found["unreachable"] == (["home"] if exact and not best else [])
    assert found["best_win_bounds"] == [best, best if exact else 1]


def test_a_riddle_that_was_not_guessed_is_not_called_endless(solve):
    found = solve("""
        story s:
            while number(ask("How many?", "none"), 0) != 41:
                > No.
            end home
    """)
    assert (found["exact"], found["faults"]) == (False, [])


WIDE = """
    var total = 0
    story s:
        * Stay.
            end lost
        * Gamble.
            for round in 1..40:
                total += d20
                * On.
            end home if total % 4 == 0 else lost
"""


@pytest.mark.parametrize("positions", [1, 300])
def test_past_the_budget_it_is_an_estimate_within_its_margin(solve, positions):
    found = solve(WIDE, positions=positions)
    assert (found["exact"], found["unreachable"]) == (False, [])
    assert found["positions"] <= positions
    assert found["doubts"] == ["the budget ran out"]
    assert found["random_win"] == pytest.approx(1 / 8, abs=found["margin"])
    assert sum(found["endings"].values()) == pytest.approx(1)
    assert found["best_win_bounds"] == [0, 1]
    assert [option["label"] for option in found["options"]] == ["Stay.", "Gamble."]
    assert json.dumps(solve(WIDE, positions=positions)) == json.dumps(found)


def test_past_the_budget_the_best_play_learns_and_is_called_a_lower_estimate(solve):
    """At random it wins one game in 64."""
    text = """
        story s:
            if ROLL < 0:
                end lost
            for door in 1..6:
                * [for side in ["left", "right"]] Take door {door}, on the {side}.
                    if side == "left":
                        end lost
            end home
    """
    found = solve(text.replace("ROLL", "d1000000"), positions=1_000)
    assert (found["best_play"], found["best_win_bounds"]) == ("lower estimate", [0, 1])
    assert found["random_win"] < 0.1 < 0.5 < found["best_win"]
    shown = as_text(solve(WIDE, positions=1))
    assert shown.count("% or more") == 3  # for the story, and for each option
    assert "only the best that was found" in " ".join(shown.split())
    exact = solve(text.replace("ROLL", "d2"))
    assert (exact["best_play"], exact["best_win"]) == ("exact", 1)
    assert "or more" not in as_text(exact)


def test_a_tail_with_no_end_gets_close_bounds(solve):
    text = """
        var run = 0
        story s:
            while d2 == 1:
                run += 1
            end home if run % 2 == 0 else lost
    """
    found = solve(text, positions=100)
    assert not found["exact"]
    assert found["best_win_bounds"] == pytest.approx([2 / 3, 2 / 3], abs=1e-9)


def test_a_fault_in_the_part_that_is_sampled_has_a_test(solve):
    text = "story s:\n    * Go.\n        let share = 1 / (100d1000 % 2)\n    end home"
    found = solve(text, positions=100)
    assert "too many results" in found["doubts"][0]
    (fault,) = found["faults"]
    assert (fault["code"], bool(fault["test"])) == ("division-by-zero", True)


def test_a_slow_game_with_no_end_is_cut_short(solve):
    text = """
        var n = 0
        story s:
            while n % 2 == 0:
                * Wait.
                for step in 1..20000:
                    n += 2
    """
    found = solve(text, positions=10)
    assert (found["exact"], found["endings"]["endless"], found["faults"]) == (False, 1, [])


def test_it_stops_when_it_is_told_to(solve):
    found = solve(WIDE.replace("1..40", "1..4000"), progress=lambda positions: False)
    assert found["doubts"] == ["it was stopped"]
    assert found["positions"] < 40_000
