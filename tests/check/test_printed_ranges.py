"""When `1-2`, as a branch, is a range, and when it still subtracts."""

import pytest

import wutherwyld
from wutherwyld.check.checker import check
from wutherwyld.project.files import locate

RANGE, WARNED, PLAIN = [range(1, 3)], "a warning", []


@pytest.mark.parametrize(
    ("above", "subject", "branch", "meaning"),
    [
        ("pass", "d6", "1-2", RANGE),
        ("pass", "2d6 - 2", "1-2", RANGE),
        ("pass", "max(pool(gold, 6))", "1-2", RANGE),
        ("pass", "max(gold, 0)", "1-2", RANGE),
        ("pass", "gold % 3 + len([1])", "1-2", RANGE),
        ("pass", "roll(loot)", "1-2", RANGE),
        ("let n = d6⏎n = d8⏎n += 1", "n", "1-2", RANGE),
        ("pass", "d6 - 2", "1-2", WARNED),
        ("pass", "4dF", "1-2", WARNED),
        ("pass", "gold", "1-2", WARNED),
        ("let n = d6⏎n -= 2", "n", "1-2", WARNED),
        ("let n = [d6]⏎n[1] = gold", "n[1]", "1-2", WARNED),
        ("pass", "d6", "1 - 2", WARNED),
        ("pass", "d6", "(1-2)", PLAIN),
        ("pass", "d6", "6-1", WARNED),
        ("pass", "d10", "6-0", WARNED),
        ("pass", "gold", "00", WARNED),
        ("pass", "gold", "96..00", WARNED),
        ("pass", "gold", "1–2", PLAIN),
        ("pass", "d100", "00", [range(100, 101)]),
        ("pass", "d100", "96..00", [range(96, 101)]),
        ("pass", "d100 - 1", "00", WARNED),
    ],
)
def test_what_a_branch_means(write, above, subject, branch, meaning):
    body = f"{above}⏎match {subject}:⏎    {branch}:⏎        pass".replace("⏎", "\n    ")
    story = f"var gold = 0\ntable loot: d6 of int\n    1-6: 2\nstory tale:\n    {body}"
    program = check(locate(write(story)))
    assert not program.errors
    assert meaning == (WARNED if program.diagnostics else [*program.branch_ranges.values()])


def test_a_branch_that_subtracts_is_never_silent_in_play(write):
    path = write("var face = 1\nstory s:\n    match face:\n        1-2:\n            > Low.")
    for _ in ("from the source", "from the cache"):
        (found,) = wutherwyld.load(path).warnings
        assert (found.line, found.hint.split("`")[1]) == (4, "1..2")
