"""`goto` replaces the innermost thing in play."""

import pytest

from wutherwyld import PlayError

ROOMS = """
    scene hall "Hall":
        * North.
            north
            > Never shown.
        * Leave.
        on exit:
            ! Leaving the hall.
    scene yard "Yard":
        * South.
            goto hall
    procedure north:
        goto yard
"""


def test_the_exit_runs_first_and_play_goes_on_after_the_first_play(lines):
    shown = lines("play hall\n> Out, after {visits(hall)}.", ROOMS, ["North", "South", "Leave"])
    leaving = "Leaving the hall."
    assert shown == ["Hall", leaving, "Yard", "Hall", leaving, "Out, after 2."]


def test_nothing_piles_up(story_with):
    game = story_with("play hall", ROOMS).start(0)
    sizes = []
    for moves in (220, 1600):  # both leave counts of visits of three digits
        for _ in range(moves):
            game.choose(0)
        sizes.append(len(game.dumps().partition("[record]")[0]))
    assert sizes[1] == sizes[0]


def test_from_the_story_the_game_ends_when_the_thing_does(story_with):
    story = story_with("goto hall\n", ROOMS)
    game = story.loads(story.start(0).dumps())
    game.choose("Leave")
    assert game.over


def test_a_game_saved_in_an_exit_still_knows_where_it_is_going(story_with):
    rooms = "scene a:\n    goto b\n    on exit:\n        * Wave.\nscene b:\n    > In b."
    story = story_with("play a\n> Out.", rooms)
    game = story.loads(story.start(0).dumps())
    assert not game.notices
    game.choose("Wave")
    assert game.text == "In b.\nOut."


def test_from_enter_the_body_is_skipped(lines):
    rooms = "scene a:\n    > Never.\n    on enter:\n        goto b\nscene b:\n    > In b."
    assert lines("play a", rooms) == ["In b."]


def test_a_circle_with_no_question_meets_the_step_limit(fault):
    found = fault("goto a", "scene a:\n    goto b\nscene b:\n    goto a")
    assert (found.code, found.line in (4, 6)) == ("step-limit", True)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("play leaky", "bad-goto"),
        ("end done", "bad-goto"),
        ("go done", "bad-goto"),
        ("go none", "none"),
    ],
)
def test_what_only_play_can_refuse(story_with, body, code):
    declarations = """
        procedure go(there: thing):
            goto there
        scene yard
        scene leaky:
            on exit:
                go yard
        ending done:
            go yard
    """
    with pytest.raises(PlayError) as raised:
        story_with(body, declarations).start(0)
    assert [(found.code, found.line) for found in raised.value.diagnostics] == [(code, 5)]
