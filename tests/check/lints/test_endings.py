"""A line that must be warned of ends in `<- CODE`."""

from textwrap import dedent

import pytest

STORIES = {
    "each path that runs off is shown at its last line": """
        story s:
            * Home
                end home
            * Wood
                play wood
            * Sit  <- no-ending
        scene wood:
            * Back
                end home
            * Deeper
                goto marsh
        scene marsh:
            > It is wet.  <- no-ending
    """,
    "a scene that is come back from": """
        story s:
            play wood
            end home
        scene wood:
            > Trees.
    """,
    "a scene that always ends": """
        story s:
            play wood
        scene wood:
            > Trees.
            finish
        procedure finish:
            end home
    """,
    "a circle whose only way out is an ending": """
        story s:
            goto hall
        scene hall:
            * North
                goto yard
        scene yard:
            * South
                goto hall
            * Gate
                end home
    """,
    "an if with no else": """
        story s:
            if d6 > 3:  <- no-ending
                end home
    """,
    "conditions that cover every case": """
        var gold = 0
        story s:
            gold += d6 - 1
            if gold > 3:
                end home
            elif gold == 0:
                end home
            if gold <= 3:
                end home
    """,
    "branches that cover a die": """
        story s:
            match d6:
                1-2:
                    end home
                3..5, 6:
                    end home
    """,
    "branches that miss a face": """
        story s:
            match d6:  <- no-ending
                1-5:
                    end home
    """,
    "a loop that runs out": """
        var day = 1
        story s:
            while day < 5:  <- no-ending
                day += 1
                * Rest
                * Go home
                    end home
    """,
    "a loop that ends the game before its test can fail": """
        var health = 3
        story s:
            while health > 0:
                health -= d2
                if health <= 0:
                    end home
    """,
    "an on change that ends the game": """
        var health = 3:
            on change(wanted):
                health = wanted
                if health <= 0:
                    end home
        story s:
            * Fight
                while health > 0:
                    health -= 1
            * Jump
                health = 0
            * Stumble
                health -= 1  <- no-ending
    """,
    "break, return and leave": """
        procedure give_up:
            leave s  <- no-ending
        story s:
            while true:
                * Break
                    break  <- no-ending
                * Return
                    return  <- no-ending
                * Leave
                    give_up
                * Home
                    end home
    """,
    "an exit that ends the game": """
        story s:
            > You walk.
            on exit:
                end home
    """,
    "a row of a table": """
        table fates: d2 of scene
        scene lucky in fates 1:
            end home
        scene forgotten in fates 2:
            > Nothing.  <- no-ending
        story s:
            play roll(fates)
    """,
    "a scene that is not known may end the game": """
        scene wood:
            end home
        var next: scene = none
        story s:
            next = wood
            play next
    """,
}


@pytest.mark.parametrize("name", STORIES)
def test_story(marked, name):
    marked("ending home" + dedent(STORIES[name]))


def test_a_story_with_no_ending_of_its_own_may_just_stop(marked, write):
    write("ending dead\nprocedure risk:\n    if d6 == 1:\n        end dead", "rules.wyld")
    marked('use "rules.wyld"\nstory s:\n    risk\n    > Safe.')
