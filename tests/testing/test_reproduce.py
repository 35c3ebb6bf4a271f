"""A fault met in random play comes back as a short test, which fails until it is mended."""

import re
from textwrap import dedent

import pytest
from click.testing import CliRunner

from wutherwyld.cli import main

# Each has its fault, the words to replace to mend it, and the fewest choices that meet it.
CASES = {
    "always, mended by hiding the option": (
        """
        var gold = 2
        always gold >= 0
        story s:
            for day in 1..12:
                * Rest
                * Spend
                    gold -= 1
                * Work
                    gold += 1
        """,
        ("* Spend", "* [if gold > 0] Spend"),
        3,
    ),
    "a mend that changes the values in labels": (
        """
        var gold = 1
        always gold >= 0
        story s:
            for day in 1..2:
                * Spend a coin: {gold} left
                    gold -= 1
        """,
        ("gold = 1", "gold = 5"),
        2,
    ),
    "a rare roll": (
        """
        story s:
            for day in 1..30:
                * Wait
                    let idle = d6
                * Throw
                    let share = 100 / (d20 - 1)
        """,
        ("d20 - 1", "d20"),
        1,
    ),
    "several rare rolls running": (
        """
        var run = 0
        always run < 4
        story s:
            for day in 1..200:
                * Throw
                    run = run + 1 if d6 == 6 else 0
        """,
        ("run + 1", "min(run + 1, 3)"),
        4,
    ),
    "a short cut that the failing games need not take": (
        """
        var total = 0
        always total != 9
        story s:
            while total < 20:
                * [for step in 1..3] Go {step}
                    total += step
        """,
        ("total += step", "total += 2 * step"),
        3,
    ),
    "the second of two equal labels": (
        """
        story s:
            * Open the door
            * Open the door
                let room = [1][2]
        """,
        ("[1][2]", "1"),
        1,
    ),
    "labels that need escaping": (
        r"""
        story s:
            * Say "hi" \\ \{now\} # *loudly*, 2 \* 3
            * Say nothing
                return
            ? And?
            * Ring <BELL> it
                let room = [1][2]
            * Ring \* it
        """.replace("<BELL>", "\x07"),
        ("[1][2]", "1"),
        2,
    ),
    "a label that others contain": (
        """
        var gold = 0
        always gold >= 0
        story s:
            * Buy
                gold -= 1
            * Buy nothing
            * Buy time
        """,
        ("* Buy\n", "* [if gold > 0] Buy\n"),
        1,
    ),
    "before any choice": ("story s:\n    let share = 1 / (d6 - 1)\n", ("d6 - 1", "d6"), 0),
    "a menu that runs dry": (
        """
        story s:
            for day in 1..3:
                * [once] Left
                * [once] Right
        """,
        ("1..3", "1..2"),
        2,
    ),
    "a panel": (
        """
        var heirs = 1
        panel status:
            | {100 / heirs} each
        story s:
            * Wait
            * Disown
                heirs = 0
        """,
        ("/ heirs", "/ max(heirs, 1)"),
        1,
    ),
    "a loop that never asks": (
        """
        story s:
            * Stay
            * Walk
                let miles = 3
                while miles != 0:
                    miles -= 2
        """,
        ("!= 0", "> 0"),
        1,
    ),
    "a game that never ends": (
        """
        var key = true
        story s:
            while true:
                * Pace
                * [if key] Drop the key down the drain
                    key = false
                * [if key] Leave
                    break
        """,
        ("* [if key] Leave", "* Leave"),
        1,
    ),
}


def printed_test(output):
    (block,) = re.findall(r"^test .*:\n(?:    .*\n)+", output, re.MULTILINE)
    return block


@pytest.mark.parametrize("case", CASES)
def test_the_printed_test_is_shortest_and_fails_until_mended(cli, write, case):
    story, mend, fewest = CASES[case]
    story = dedent(story)
    result = cli("test", write(story), "--runs", 40)
    assert result.exit_code == 1
    block = printed_test(result.output)
    assert len(re.findall(r'^ +choose ["\d]', block, re.MULTILINE)) == fewest
    assert not re.search(r"seed -?\d{4}", block)

    assert "0 passed, 1 failed" in cli("test", write(story + block), "--runs", 0).output
    mended = write(story.replace(*mend) + block)
    assert "1 passed, 0 failed; no faults" in cli("test", mended, "--runs", 10).output


def test_a_used_story_with_a_private_name_can_be_played(cli, write):
    write("var n = 0\nstory _s:\n    * Go\n        n = 1\n", "used.wyld")
    story = 'use "used"\nalways n == 0\n'
    block = printed_test(cli("test", write(story)).output)
    assert "always-broken" in cli("test", write(story + block), "--runs", 0).output


def test_each_fault_is_reported_once(cli, write):
    path = write("story s:\n    * A\n        let a = 1 / 0\n    * B\n        let b = [1][2]\n")
    output = cli("test", path).output
    assert output.count("FAILED") == 2
    assert "2 faults in 200 random games" in output


def test_random_play_finds_what_takes_one_choice_many_times(cli, write):
    story = """
        var depth = 0
        always depth < 8
        story s:
            while true:
                * Deeper
                    depth += 1
                * Back
                    break
                * Sideways
                    break
    """
    assert printed_test(cli("test", write(story)).output).count("choose") == 8


@pytest.mark.parametrize("other", ["Ask Bo", "Ask Međedovič", "Ask Meedovi"])
def test_a_test_printed_in_cp1252_still_fails(write, cli, other):
    story = f"var n = 0\nalways n == 0\nstory đak:\n    * {other}\n"
    story += "    * Ask Međedović\n        n = 1\n"
    printed = CliRunner(charset="cp1252").invoke(main, ["test", str(write(story))]).output
    assert "always-broken" in cli("test", write(story + printed_test(printed)), "--runs", 0).output


def test_a_trap_behind_a_rare_option_is_played_out(cli, write):
    """Only a resumed game gets this far, and one that took nothing new would be cut short."""
    doors = "    ? Which?\n    * Left\n        return\n    * Right\n        return\n    * Ahead\n"
    trap = "    while d6 > 0:\n        * Wait\n"
    assert "endless-game" in cli("test", write(f"story s:\n{doors * 10}{trap}")).output


def test_the_seed_decides_the_games(cli, write):
    path = write("story s:\n    * Go\n        let share = 1 / (d2 - 1)\n")
    first, again, other = (cli("test", path, "--seed", seed).output for seed in (1, 1, 2))
    assert first == again != other
