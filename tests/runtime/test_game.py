import pytest

import wutherwyld
from wutherwyld import ChoiceError, Event, PlayError, Roll, Span, StoryError

CROSSROADS = """
    var total "Total" = 0
    story crossroads "The Crossroads":
        while true:
            > A *cold* wind.
            ? Which way?
            * Go north.
                total += 2d6
            * Forgo the north.
            * Go south.
                total += 1
                total = 1 / 0
            * Go
                end home
    ending home
"""


def test_events_and_text(start):
    game = start(CROSSROADS)
    assert game.events == [
        Event("heading", "The Crossroads"),
        Event("prose", "A cold wind."),
        Event("question", "Which way?"),
    ]
    assert game.text == "The Crossroads\nA cold wind.\nWhich way?"


def test_choosing_by_words(start):
    game = start(CROSSROADS, dice=[1, 2])
    game.choose("GO NORTH")  # begins one label, though another contains it
    assert game.value("total") == 3
    game.choose("the north")
    game.choose("go")  # is one label
    assert (game.over, game.ending, game.options) == (True, "home", [])


@pytest.mark.parametrize("choice", ["north", "west", "", 4, -1, True, 1.0, None, "Go south"])
def test_a_choice_that_fails_leaves_the_game_as_it_was(start, choice):
    game = start(CROSSROADS)
    before = game.text, game.options
    with pytest.raises(PlayError if choice == "Go south" else ChoiceError):
        game.choose(choice)
    assert (game.text, game.options, game.value("total")) == (*before, 0)
    game.choose(0)
    assert game.value("total") == 9


def test_a_fork_is_independent(start):
    game = start(CROSSROADS)
    other = game.fork()
    assert other == game
    game.choose(0)
    assert other != game
    assert other.value("total") == 0
    other.choose(0)
    assert other == game


def test_a_roller_is_asked_for_what_is_not_scripted(start):
    asked, answers = [], iter([[4], None, [7, 7]])

    def roller(count, sides):
        asked.append((count, sides))
        return next(answers)

    game = start(CROSSROADS, dice=[1], roller=roller)
    game.choose(0)
    game.choose(0)
    assert (asked, game.value("total")) == ([(1, 6), (2, 6)], 5 + 9)
    with pytest.raises(ChoiceError, match="2d6"):
        game.choose(0)


def test_a_game_without_a_seed_can_be_replayed(load):
    story = load(CROSSROADS.replace("2d6", "d1000000"))
    game = story.start()
    again = story.start(game.seed)
    game.choose(0)
    again.choose(0)
    assert game.text == again.text


@pytest.mark.parametrize("expression", ["d6", "totl", "1 +", "", "total = 1", "1 / 0", "\ud800"])
def test_a_bad_expression_is_one_of_our_errors(start, expression):
    with pytest.raises(StoryError):
        start(CROSSROADS).value(expression)


def test_a_broken_story_carries_its_diagnostics(write):
    path = write("story s:\n    > {nope}")
    with pytest.raises(StoryError) as raised:
        wutherwyld.load(path)
    (found,) = raised.value.diagnostics
    assert (found.file, found.line, found.column, found.code) == (str(path), 2, 8, "unknown-name")


@pytest.mark.parametrize(
    ("declarations", "code"),
    [
        ("var a: int = b\nvar b: int = a", "cycle"),
        ("thing t:\n    var a: int = through\ndef through: int = t.a", "cycle"),
        ("var a = 1 / 0", "division-by-zero"),
    ],
)
def test_initial_values_are_worked_out_on_loading(story_with, declarations, code):
    with pytest.raises(StoryError) as raised:
        story_with("pass", declarations)
    assert [found.code for found in raised.value.diagnostics] == [code]


def test_rules_alone_load_but_do_not_start(load):
    rules = load("procedure act:\n    pass")
    with pytest.raises(StoryError, match="no story to play"):
        rules.start()


def test_every_public_error_has_one_root():
    public = [getattr(wutherwyld, name) for name in wutherwyld.__all__]
    errors = [each for each in public if isinstance(each, type) and issubclass(each, Exception)]
    assert len(errors) == 5
    assert all(issubclass(error, wutherwyld.Error) for error in errors)


INN = """
    var gold = 0
    kind rule:
        var help = ""
    rule haggling "Haggling":
        help: "Roll *high*."
    story inn "The Inn":
        gold = d4
        play bar
    scene bar "At the Bar":
        ? Well?
        * Bet *all*.
            > You shake the cup.
            gold += 2d6
            > Again.
            gold += d10
            end rich
    ending rich "Rich"
    ending poor
    panel status:
        | Gold {gold}
    panel _secret:
        | No.
"""


def test_what_a_front_end_shows(load):
    story = load(INN)
    game = story.start(1, dice=[3])
    assert (story.title, game.place, game.routine) == ("The Inn", "At the Bar", False)
    assert (game.panels, game.panel("status")) == (["status"], [Event("line", "Gold 3")])
    assert game.options[0].spans == (Span("Bet "), Span("all", emphasis=True), Span("."))
    (topic,) = game.topics
    assert (topic.title, topic.kind, topic.text) == ("Haggling", "rule", "Roll high.")
    game.choose(0)
    assert [(e.title, e.reached) for e in game.endings] == [("Rich", True), ("poor", False)]
    assert (game.place, game.endings[0].key) == ("Rich", f"{story.name}.rich")


def test_a_save_as_text_and_its_notices(load):
    game = load(INN).start(1)
    assert load(INN).loads(game.dumps()).notices == []
    edited = load(INN.replace("gold = d4", "gold = d4 + 1")).loads(game.dumps())
    assert "played again" in edited.notices[0]
    edited.choose(0)
    assert edited.notices == []


def test_own_dice_stop_the_game_at_each_roll(load):
    game = load(INN).start(1, own_dice=True)
    assert (game.wants_dice, game.options, game.over) == (Roll(1, 4), [], False)
    game.roll([4])
    game.choose(0)
    assert (str(game.wants_dice), game.text) == ("2d6", "You shake the cup.")
    for wrong in (lambda: game.roll([7, 1]), lambda: game.choose(0), game.dumps):
        with pytest.raises(wutherwyld.Error):
            wrong()
    other = game.fork()
    assert game.roll([6, 5]) == (6, 5)
    assert (game.panel("status")[0].text, other.value("gold")) == ("Gold 15", 4)
    (face,) = game.roll()
    assert (game.wants_dice, game.over, game.value("gold")) == (None, True, 15 + face)


def test_rolls_left_to_the_seed_are_the_seeds(load):
    story = load(INN)
    game, plain = story.start(5, own_dice=True), story.start(5)
    plain.choose(0)
    while not game.over:
        game.roll() if game.wants_dice else game.choose(0)
    assert game == plain


@pytest.mark.parametrize("wrong", [1.5, b"x", [[]], object()])
def test_an_argument_of_the_wrong_type_is_one_of_our_errors(load, wrong):
    story = load(INN)
    game, rolling = story.start(1), story.start(1, own_dice=True)
    calls = [wutherwyld.load, story.start, story.restore, story.loads, rolling.roll]
    calls += [game.choose, game.odds, game.value, game.panel, game.save, game.roll]
    calls += [lambda it: story.start(dice=it), lambda it: story.start(roller=it)]
    for call in calls:
        with pytest.raises(wutherwyld.Error):
            call(wrong)
