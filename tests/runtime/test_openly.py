"""Dice are secret, unless they are rolled `openly`."""

import pytest

from wutherwyld import Rolled, StoryError

HAGGLE = """
enum deal: poor, good
table finds: d4 of int
    1..4: 7
procedure haggle -> deal:
    let first = d6
    * Push.
        return good if first + d8 > 3 else poor
    * Run.
        goto road
scene road:
    let secret = d20
    * On.
"""


def faces(game):
    return [(rolled.sides, len(rolled.faces), rolled.purpose) for rolled in game.rolls]


def test_it_gives_its_value_and_only_its_dice_are_shown(story_with):
    body = 'let killer = d6\n> Hm.\nlet faces = openly(pool(2, 6), "*Paul*")\n> {faces}\n* On.'
    game = story_with(body).start(0)
    assert (game.text, game.rolls) == ("Hm.\n3 and 1", [Rolled(6, (3, 1), 1, "Paul")])
    assert game.fork().rolls == game.rolls
    game.choose(0)
    assert game.rolls == []


def test_it_changes_neither_the_dice_nor_the_odds(story_with):
    rule = "enum r: no, yes\nprocedure go -> r:\n    return yes if max({}) + d4 > 7 else no"
    plain, shown = (
        story_with(
            "* Go.\n    go:\n        yes, no:\n            let n = d99\n            > {n}",
            rule.format(dice),
        ).start(3)
        for dice in ("pool(8, 6)", "openly(pool(8, 6))")
    )
    assert (shown.odds(0).exact, shown.odds(0)) == (True, plain.odds(0))
    plain.choose(0), shown.choose(0)
    assert plain.text == shown.text


def test_every_sort_of_die_is_shown_and_a_pick_is_no_die(story_with):
    body = 'let n = openly(d6 + openly(4dF, "Fate") + roll(finds) + pick(1..9), "Luck") + d8\n* {n}'
    game = story_with(body, HAGGLE).start(0)
    assert faces(game) == [(6, 1, "Luck"), (0, 4, "Fate"), (4, 1, "Luck")]


@pytest.mark.parametrize(("choice", "after"), [("Push", [(8, 1, "Haggling")]), ("Run", [])])
def test_it_lasts_across_a_question_and_a_save_but_not_a_goto(story_with, choice, after):
    story = story_with('let it = openly(haggle(), "Haggling")\nlet secret = d12\n* {it}', HAGGLE)
    game = story.start(0)
    assert faces(game) == [(6, 1, "Haggling")]
    game = story.loads(game.dumps())
    game.choose(choice)
    assert faces(game) == after


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("openly()", "1 argument or more"),
        ('openly(d6, "a", "b")', "1 or 2"),
        ("openly(d6, 2)", "text"),
    ],
)
def test_a_slip_is_named(story_with, call, cause):
    with pytest.raises(StoryError, match=cause):
        story_with(f"let n = {call}\n> {{n}}")


def test_lint_and_translate_see_through_it(write, cli):
    story = write("""
        story s:
            if openly(d6, "The weather") > 6:
                > Never.
    """)
    assert "story.wyld:2:8" in cli("lint", story).output
    cli("translate", story, "fr")
    assert 'msgid "The weather"' in next(story.parent.rglob("*.po")).read_text("utf-8")
