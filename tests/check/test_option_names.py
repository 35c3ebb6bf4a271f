"""`[as NAME]` and `picked`: the slips that writers make, and what lint knows of them."""

import pytest

STORY = """
story s:
    * [as think] [once] Think.
    * (ink) Go.
    * @ Try.
        play yard
        p
scene yard:
    * [as dig] Dig.
procedure p:
    * [as go] Go.
scene pine copies 2:
    * [as chop] Chop.
"""


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ("[as think]", "already declared"),
        ("[as a] [as b]", "one name"),
        ("[if think]", "`picked(think) > 0`"),
        ("[if yard.dig]", "`picked(yard.dig) > 0`"),
        ("[if p.go]", "`picked(p.go) > 0`"),
        ("[if picked(think)]", "`picked(think) > 0`"),
        ('[if picked("Think.") > 0]', "`* [as NAME] ...`"),
        ("[if picked(thnik) > 0]", "Did you mean `think`?"),
        ("[if picked(ink) > 0]", "`[as ink]` in place of `(ink)`"),
        ("[if picked(yard) > 0]", "`visits(yard)`"),
        ("[if picked(dig) > 0]", "`picked(yard.dig)`"),
        ("[if picked(pine.chop) > 0]", "`pine[1]`"),
        ("[if picked(yard.hoe) > 0]", "It has `dig`"),
    ],
)
def test_a_slip_gets_one_error_that_says_what_to_write(findings, slip, said):
    (found,) = (each for each in findings(STORY.replace("@", slip)) if each.severity == "error")
    assert said in f"{found.message} {found.hint}"


def test_a_menu_whose_options_lead_on_to_one_another_does_not_run_dry(marked):
    story = """
        story s:
            while true:
                * [as think] [once] Think.@
                * [as plot] [once] [if picked(think) > 0] Plot.
                * [if picked(s.plot) > #] Act.%
                    break
    """
    marked(story.replace("@", "").replace("#", "0").replace("%", ""))
    marked(story.replace("@", "  <- dry-menu").replace("#", "1").replace("%", "  <- never-true"))


def test_a_pick_is_a_way_out_of_a_loop(marked):
    marked("""
        story s:
            while picked(go) < 2:
                * [as go] Go.
            while picked(go) < 3:  <- endless-loop
                * Stay.
    """)


def test_naming_a_procedure_in_picked_does_not_reach_what_it_plays(marked):
    marked("""
        story s:
            > {picked(p.go)}
        procedure p:
            * [as go] Go.
                play far
        scene far:  <- never-reached
            > Far.
    """)


def test_an_amendment_carries_a_count_on_unless_the_name_is_private(write, load, findings):
    menu = ":\n    * [as go] Go.\n    * [as _own] Own.\n"
    write(f"procedure p{menu}story s:\n    p\n    p\n", "base/main.wyld")
    amended = f'use "base"\namend procedure p{menu}    original\n'
    game = load(amended).start(0)
    for choice in ("Go", "Go", "Own", "Own"):
        game.choose(choice)
    assert game.value("[picked(p.go), picked(p._own)]") == [2, 1]
    (found,) = findings('use "base"\nalways picked(p._own) == 0\n')
    assert found.code == "private-name"


def test_a_story_may_have_its_own_picked_and_as(load):
    game = load("var as = 2\ndef picked(n: int) = n\nstory s:\n    * [if picked(as) > 1] Go.\n")
    assert game.start(0).options[0].label == "Go."
