"""`anytime`: the slips that writers make, and what lint knows of it."""

import pytest

STORY = "var food = 1\nstory s:\n    * Wait {food}.\n"


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ("anytime\n    * Eat.", "Write `anytime:`"),
        ("anytime:", "Indent its options"),
        ("Any time:\n    * Eat.", "Write `anytime:`"),
        ("Anytime:\n    * Eat.", "Write `anytime:`"),
        ("anytime meals:\n    * Eat.", "with no name"),
        ("anytime:\n    if food > 0:\n        * Eat.", "`* [if food > 0] ...`"),
        ("anytime:\n    * Eat.\n    food -= 1", "under the option"),
        ("anytime:\n    ? Hungry?\n    * Eat.", "remove this one"),
        ("anytime:\n    * [once] Eat.\n    else:\n        pass", "asked without them"),
        ("    anytime:\n        * Eat.", "left margin"),
        ("anytime:\n    * [as eat] [if picked(anytime.eat) < 2] Eat.", "`picked(NAME)`"),
        ("anytime:\n    * [as eat] Eat.\nanytime:\n    * [as eat] Dine.", "already declared"),
    ],
)
def test_a_slip_gets_one_error_that_says_what_to_write(findings, slip, said):
    (found,) = (each for each in findings(f"{STORY}{slip}\n") if each.severity == "error")
    assert said in f"{found.message} {found.hint}"


def test_a_story_may_have_its_own_anytime(marked):
    marked("""
        kind anytime is scene
        anytime noon:
            * Nap.
        story s:
            play noon
    """)


def test_a_menu_that_an_option_can_empty_needs_an_else(marked):
    (found,) = marked("""
        var food = 0
        var gold = 0
        procedure eat:
            food -= 1
        anytime:
            * [if food > 0] Eat.
                eat
        story s:
            food += d6
            gold += d6
            if gold > 0:
                * [if gold > 0] Tip.
            if food > 0:
                * [if food > 0] Share.  <- dry-menu
                ? [routine] Sure?
                * [if food > 0] Yes.
                ? Again?
                * [if food > 0] Share.
                else:
                    pass
    """)
    assert "`anytime` option can change `food`" in found.message


def test_what_only_an_anytime_option_does_is_no_fault(marked):
    marked("""
        var fed = false
        anytime:
            * Eat.
                fed = true
            * Read the map.
                play map
        scene map:
            > North.
        story s:
            if not fed:
                * [if fed] Burp.
                * Wait.
            while not fed:
                * Starve.
    """)


def test_a_menu_that_repeats_an_anytime_label_is_warned_of(marked):
    marked("""
        anytime:
            * Eat.
        story s:
            * Go.
            * Eat.  <- same-label
    """)
