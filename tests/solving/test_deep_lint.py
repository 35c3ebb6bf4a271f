"""The engine of `lint --deep`."""

import pytest

from wutherwyld.check.checker import check
from wutherwyld.project.files import locate
from wutherwyld.solving.deep_lint import look_deep

VAULT = """
    var code = 0
    story s:
        * Knock
            if code == 7:
                * Enter
        * Leave
"""


@pytest.fixture
def deep(write):
    return lambda text: look_deep(check(locate(write(text))))


def test_only_the_outermost_unreached_place_is_reported(deep):
    (found,) = deep(VAULT)
    assert (found.code, found.severity, found.line) == ("not-reached", "warning", 4)


def test_what_a_test_reaches_counts(deep):
    test = '    test "in":\n        code = 7\n        play s\n        choose 1\n        choose 1\n'
    assert deep(VAULT + test) == []


def test_a_fault_comes_with_a_test(deep):
    (found,) = deep("story s:\n    * Go\n        let share = 1 / (d6 - 1)\n")
    assert (found.severity, found.line) == ("error", 3)
    assert 'choose "Go"' in found.hint


def test_it_gets_down_a_path_that_chance_would_not(deep):
    """One way in three is right, twelve times running."""
    doors = "".join(
        "    ? Which?\n    * Left\n        return\n    * Right\n        return\n    * Ahead\n"
        for _ in range(12)
    )
    assert deep(f"story s:\n{doors}") == []


def test_a_run_cut_short_calls_nothing_unreached(deep):
    found = deep("story s:\n    while d6 > 0:\n        * Wait\n    if d6 > 0:\n        > Out.\n")
    assert [diagnostic.code for diagnostic in found] == ["endless-game"]


def test_a_library_is_left_alone(deep):
    assert deep("scene offered:\n    * Go\n") == []


def test_it_says_when_a_place_is_proved_unreachable(deep):
    (found,) = deep(VAULT)
    assert "cannot be reached" in found.message
    (found,) = deep(VAULT.replace("code == 7", "d1000000 == 7"))
    assert "was not reached" in found.message


def test_what_is_only_rare_is_reached_and_its_fault_found(deep):
    rare = "story s:\n    if 12d6 == 72:\n        > A marvel.\n"
    assert deep(rare) == []
    (found,) = deep(f"{rare}        let share = 1 / (d2 - 1)\n")
    assert (found.code, "dice 6, 6, 6" in found.hint) == ("division-by-zero", True)


def test_a_branch_of_a_panel_is_never_called_unreachable(deep):
    (found,) = deep("var n = 0\nstory s:\n    * Go\npanel p:\n    if n > 0:\n        | Some\n")
    assert "was not reached" in found.message
