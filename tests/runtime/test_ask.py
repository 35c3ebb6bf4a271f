"""`ask` waits for the player's own words."""

import pytest

from wutherwyld import ChoiceError

NAME = 'let name = ask("Who?", "*Ash*")\n> Hello, {name}.\n* Bye.\n> {len(name)}'


def test_a_program_that_only_chooses_gets_the_default(story_with):
    game = story_with(NAME).start(0)
    assert (game.wants_text, game.text, [o.label for o in game.options]) == (True, "Who?", ["Ash"])
    game.choose(0)
    assert (game.wants_text, game.text) == (False, "Hello, Ash.")


@pytest.mark.parametrize(
    ("typed", "held"),
    [
        ("", "Ash"),
        (" \t\u00a0", "Ash"),
        ("  Ada\r\n", "Ada"),
        ("{name} *a* \\n @b", "{name} *a* \\n @b"),
        ("\u200e\ufeffA\u00add\u200ba\u202c ", "Ada"),
        ("\U0001f469\u200d\U0001f33e", "\U0001f469\u200d\U0001f33e"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("a\tb\x1b[2J", "a b [2J"),
        ("a \r\n \r\n\tb\rc\u2029", "a\nb\nc"),
        ("\ufdd0a\ufdd1\ud800", "\ufffda\ufffd\ufffd"),
    ],
)
def test_what_is_typed_stays_text_and_is_saved(story_with, typed, held):
    story = story_with(NAME)
    game = story.loads(story.start(0).dumps())
    game.answer(typed)
    game = story.loads(game.dumps())
    assert game.text == f"Hello, {held}."
    game.choose(0)
    assert game.text == str(len(held))


def test_an_answer_that_is_too_long_or_not_wanted_changes_nothing(story_with):
    game = story_with(NAME).start(0)
    with pytest.raises(ChoiceError, match="10,001 characters"):
        game.answer("x" * 10_001)
    game.answer("x" * 10_000)
    with pytest.raises(ChoiceError, match="not asking for text"):
        game.answer("x")


def test_asks_in_one_expression_keep_their_order_and_their_dice(story_with):
    story = story_with(
        'let a = "<" + ask(pick(["A?", "B?", "C?"]), "x") + ask("Two?", pick(["y", "z"]))\n> {a}'
    )
    game, texts = story.start(1), []
    for typed in ("1", ""):
        restored = story.loads(game.dumps())
        assert (restored.text, restored.options) == (game.text, game.options)
        texts.append(game.options[0].label)
        (game := restored).answer(typed)
    assert game.text == f"<1{texts[1]}"
