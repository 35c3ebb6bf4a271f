"""Branches written as books print them."""

import pytest

import wutherwyld

STORY = """
    var taken: list of int = []
    procedure omen(n: int):
        match n:
            {}:
                taken += n
    story tale:
        for n in -5..101:
            omen n
"""


@pytest.mark.parametrize(
    ("branch", "numbers"),
    [
        ("1-3", [1, 2, 3]),
        ("1–3", [1, 2, 3]),
        ("3-3", [3]),
        ("01-02, 5, 7-8", [1, 2, 5, 7, 8]),
        ("00-02", [0, 1, 2]),
        ("98-00", [98, 99, 100]),
        ("98..00", [98, 99, 100]),
        ("00", [0, 100]),
        ("1 - 3", [-2]),
        ("(1-3)", [-2]),
        ("-3..-2", [-3, -2]),
    ],
)
def test_what_a_branch_takes(load, branch, numbers):
    story = load(STORY.format(branch))
    assert (list(story.start(0).value("taken")), list(story.warnings)) == (numbers, [])


@pytest.mark.parametrize(
    ("branch", "mended"),
    [("6-1", "1-6"), ("6–1", "1-6"), ("6-0", "6-10"), ("-4--1", "-4..-1"), ("[1-3, 5]", "1..3")],
)
def test_a_hyphen_that_is_no_range_is_refused(load, branch, mended):
    with pytest.raises(wutherwyld.StoryError) as raised:
        load(STORY.format(branch))
    (found,) = raised.value.diagnostics
    assert (found.line, found.hint.split("`")[1]) == (4, mended)


def test_lint_points_out_a_range_with_spaces(cli, write):
    assert "For a range, write `1-3`." in cli("lint", write(STORY.format("1 - 3"))).output
