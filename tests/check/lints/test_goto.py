"""Lints follow `goto`, and point to it. A line that must be warned of ends in `<- CODE`."""

import pytest

STORIES = {
    "two rooms that play each other": """
        story s:
            play hall
        scene hall:
            * North
                play yard  <- play-circle
            * Leave
        scene yard:
            if d6 > 1:
                play hall
                return
            > Rain.
    """,
    "a circle that mixes play and goto still piles up": """
        story s:
            goto hall
        scene hall:
            * North
                goto yard
            * Leave
        scene yard:
            play hall  <- play-circle
    """,
    "a circle through a procedure": """
        procedure back:
            play s  <- play-circle
        story s:
            * Again
                back
            * Leave
    """,
    "a circle of gotos": """
        story s:
            goto hall
        scene hall:
            * North
                goto yard
            * Leave
        scene yard:
            * South
                goto hall
    """,
    "a play that is come back from": """
        story s:
            * Dream
                play s
                > You wake.
            * Get up
    """,
    "a play that can be taken once": """
        story s:
            * [once] Again
                play s
            * Leave
    """,
    "a circle of plays with no way out has one warning": """
        story s:  <- endless-replay
            * Again
                play s
    """,
    "a circle of gotos with no way out": """
        story s:  <- endless-loop
            goto yard
        scene yard:
            * Back
                goto s
    """,
    "a line after goto": """
        story s:
            goto yard
            > Never.  <- dead-line
        scene yard
    """,
    "goto leaves a loop, from a procedure too": """
        procedure flee:
            if d6 == 1:
                goto yard
        story s:
            while true:
                * Wait
                flee
        scene yard:
            while true:
                * Wait
                * Run
                    goto road
        scene road
    """,
    "a goto inside what a loop plays does not leave the loop": """
        story s:
            while true:  <- endless-loop
                play hall
        scene hall:
            * Out
                goto yard
        scene yard
    """,
    "once options run out in a circle of gotos": """
        story s:
            * [once] Ask  <- dry-menu
                goto s
            * [once] Beg
                goto s
    """,
}


@pytest.mark.parametrize("name", STORIES)
def test_story(marked, name):
    marked(STORIES[name])


def test_the_hint_names_every_play_to_change(marked):
    story = STORIES["two rooms that play each other"]
    (found,) = marked(story)
    assert "`goto yard`. Do the same on line 9." in found.hint
    marked(
        story.replace("play yard  <- play-circle", "goto yard").replace(
            "play hall\n                return", "goto hall"
        )
    )
