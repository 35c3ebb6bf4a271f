"""What cannot steer play does not tell positions apart, and all that can does."""

from typing import get_args

import pytest

from wutherwyld.check.builtins import FUNCTIONS, Trait
from wutherwyld.compiled import instructions
from wutherwyld.reducing import flow

DECLARATIONS = """
    kind item
    item rope
    item lamp
    kind foe:
        var wounds = 0
    foe rat copies 30
    var turns "Turns" = 0
    var diary: list of text = []
    var pack: list of item = []
    var faces = [1]
    scene cell
    table omens: d100 of text
        1-100: "Rain"
"""


def looping(*lines):
    body = "".join(f"\n                {line}" for line in lines)
    return f"""{DECLARATIONS}
    story s:
        while true:
            * Wait.{body}
            * Go.
                end home if d2 == 1 else lost
    """


@pytest.mark.parametrize(
    "lines",
    [
        ["turns += 1", '> Turn {turns}, {vary("a", "b")}.'],
        ['diary += "Day {len(diary)}"', "for entry in diary:", "    > {entry}"],
        ["turns += 1", "if turns % 7 == 0:", "    > Sunday."],
        ["turns += d6", "if turns >= 3:", "    * Yawn."],
        ["play cell", "if visits(cell) > 2:", "    * Yawn."],
        ["pack += pick([rope, lamp])", "if rope in pack:", "    * Climb."],
        ["let omens = [roll(omens) for n in 1..9]", "> {omens} {turns}"],
        ["faces = [d3, d3]", "if faces[1] > faces[2]:", "    * Yawn."],
    ],
)
def test_a_loop_that_only_changes_such_values_is_a_few_positions(solve, lines):
    found = solve(looping(*lines), positions=2_000)
    assert (found["exact"], found["best_win"], found["faults"]) == (True, 0.5, [])
    assert found["positions"] < 20


def test_options_that_call_one_procedure_and_go_on_alike_share_its_positions(solve):
    def positions(*options):
        menu = "".join(
            f"\n                * {label}\n                    duel" for label in options
        )
        return solve(f"""
        procedure duel:
            for round in 1..30:
                * Parry.
                    if d20 == 1:
                        end lost
        story s:
            while true:{menu}
                * Go.
                    end home
        """)["positions"]

    assert positions("Cut.", "Thrust.", "Feint.") == positions("Cut.") > 30


def test_a_foe_that_is_never_met_again_is_forgotten(solve):
    found = solve(
        f"""{DECLARATIONS}
    story s:
        for enemy in rat:
            while enemy.wounds < 3:
                * Hit.
                    enemy.wounds += d3
        end home
    """,
        positions=2_000,
    )
    assert (found["exact"], found["best_win"]) == (True, 1)
    assert found["positions"] < 200


def test_a_value_that_is_read_only_at_the_very_end_still_counts(solve):
    """Far enough on that the first walks have merged it away."""
    found = solve("""
        var coin = 0
        story s:
            coin = d4
            for step in 1..700:
                * On.
            end home if coin == 3 else lost
    """)
    assert (found["exact"], found["best_win"]) == (True, 0.25)


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (["turns += 1", "> {10 / (3 - turns)}"], "division-by-zero"),
        (["turns += 1", "> {[rope, lamp][turns]}"], "bad-index"),
        (["turns = turns * 1000 + 1"], "overflow"),
        (["turns += turns + 1"], "overflow"),
        (["turns += 40000", "> {len(1..turns)}"], "list-limit"),
    ],
)
def test_what_is_only_shown_is_still_worked_out_if_it_can_fail(solve, lines, code):
    (fault,) = solve(looping(*lines), positions=2_000)["faults"]
    assert (fault["code"], bool(fault["test"])) == (code, True)


def test_a_very_long_condition_is_no_fault(solve):
    condition = " and ".join(["6 / (turns + 1) > 0"] * 700)
    assert solve(looping(f"> {{{condition}}}"))["faults"] == []


def test_a_menu_inside_openly_has_no_anytime_options(solve):
    text = """
        procedure toss -> bool:
            * Toss.
            return d2 == 1
        anytime:
            * Cheat.
                end home
        story s:
            end home if {}(toss()) else lost
    """
    assert [solve(text.format(word))["best_win"] for word in ("openly", "")] == [0.5, 1]


def test_an_unknown_instruction_makes_an_estimate(solve, monkeypatch):
    monkeypatch.setattr(flow, "KNOWN_STATEMENTS", flow.KNOWN_STATEMENTS - {"open_menu"})
    found = solve(looping("turns += 1"), positions=2_000)
    assert (found["exact"], found["unreachable"]) == (False, [])
    assert found["random_win"] == pytest.approx(0.5, abs=found["margin"])
    assert found["margin"] < 0.1


def test_every_operation_is_known(story):
    """One that is not would make every story that uses it an estimate."""
    linked = story("story s:\n    end home")._linked
    analysis = flow.Flow(linked, linked.to_play, [], [linked.start])
    built_in = {row.operation for row in FUNCTIONS.values() if Trait.IN_TESTS not in row.traits}
    for name in {*get_args(instructions.Operation), *built_in} - {""}:
        assert analysis._operation(name, [frozenset()] * 3) <= {None, *flow.Trace}
    with pytest.raises(flow.Unknown):
        analysis._operation("levitate", [])
