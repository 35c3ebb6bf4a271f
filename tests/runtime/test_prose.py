"""How shown words are joined and shaped."""

import pytest


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ('> He nods. {""} He leaves.', ["He nods. He leaves."]),
        ('> {""} He nods {""}. {""} {""}', ["He nods."]),
        ('> He nods. {" He leaves."}', ["He nods. He leaves."]),
        ('> Two  spaces, {"as  typed"}.', ["Two  spaces, as  typed."]),
        ('| a {""} b', ["a  b"]),
        ('> {len("a {""} b")}', ["4"]),
        ("> One\nif true:\n    >> two\n>> , three.", ["One two, three."]),
        ("> 她推开门，\n>> 屋里没有人。", ["她推开门，屋里没有人。"]),
        ("! A note.\n>> Prose.", ["A note.", "Prose."]),
        ('for n in 1..4:\n    > {stages("a", "b{n}", "c")}', ["a", "b2", "c", "c"]),
        ('> {capital("the wolf")} {capital("*“élan”*")} {capital(3)}', ["The wolf “Élan” 3"]),
        (
            'for n in [0, 1, 2, -1]:\n    > {n} {plural(n, "coin", "coins")}',
            ["0 coins", "1 coin", "2 coins", "-1 coin"],
        ),
    ],
)
def test_shown(lines, body, shown):
    assert lines(body) == shown


def test_more_starts_a_paragraph_after_a_choice_and_leaves_the_first_as_written(story_with):
    story = story_with("for n in 1..2:\n    > One\n    >> {n}.\n    * On.\n    >> Fresh.")
    game = story.start(0)
    game.choose(0)
    assert game.text == "Fresh.\nOne 2."
    assert story.start(0).text == "One 1."


@pytest.mark.parametrize(
    "phrase",
    [
        *("an owl", "a wolf", "an Owl", "an émigré", "an hour", "an heir", "a horse", "an 8"),
        *("a unicorn", "an uninvited guest", "an umbrella", "a usurer", "a ewe", "an 11th"),
        *("a one-eyed crow", "an onerous task", "a 110", "an upper room"),
    ],
)
def test_an(lines, phrase):
    assert lines(f'> {{an("{phrase.partition(" ")[2]}")}}') == [phrase]


def test_a_picture_has_its_file_and_decoration_is_left_out(story_with, write):
    path = write("<svg/>", "cart.svg")
    story = story_with('picture "cart.svg", ""\npicture "cart.svg", "A cart"\n> Text.\n* On.')
    for game in (story.start(0), story.loads(story.start(0).dumps())):
        assert [(event.kind, event.file) for event in game.events] == [
            ("picture", str(path)),
            ("prose", None),
        ]
        assert game.text == "A cart\nText."
