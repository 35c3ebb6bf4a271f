"""After an edit, a save's record is played again if the same happens in it."""

import json

import pytest

from tests.runtime.saves.test_fitting import labels

REPLAYED, FITTED = "played again", "Play goes on from here"
SUSPECTS = "||thing ann|thing bob|thing cy|thing di|var killer: thing = none"


def finished(game):
    while not game.over:
        game.choose(0)
    return game


@pytest.mark.parametrize(
    "edit",
    [
        ("Rain", "Snow"),
        ("Left", "West"),
        ("* Left", "* Wait|* Left"),
        ("luck", "fortune"),
        ("> Rain.", "> Rain.|> More rain."),
        ("d6", "openly(d6)"),
        ("* Stay", "* Stay| * Sing"),
    ],
)
def test_rewording_and_renaming_give_the_new_words_and_no_notice(reopened, edit):
    old = "let luck = d6|* Left| gold += luck| > Rain.| * Stay|* Right"
    new = old.replace(edit[0], edit[1].replace("|>", "| >"))
    restored = reopened(old, ["Left"], new)
    assert (restored.notices, restored.value("gold")) == ([], 6)
    assert ("Snow" in restored.text) == ("Snow" in new)


PAY = "||procedure pay:| gold += 5"
SCENES = "play a|* Hit|play b||scene a:| {}|scene b:| {}"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SCENES.format("gold += 5", "pass"), SCENES.format("pass", "gold += 5")),
        (SCENES.format("pass", "gold += 5"), SCENES.format("gold += 5", "pass")),
        ("gold += 5|* Hit", "* Hit| gold += 5"),
        ("gold += 5|* Hit", "* Hit|gold = gold + 5"),
        ("gold += 2|gold += 3|* Hit", f"* Hit| pay{PAY}"),
        (f"pay|* Hit{PAY}", "* Hit|gold += 5"),
        ("play f||scene f:| * Hit| on enter:|  gold += 5", "play f||scene f:| * Hit| gold += 5"),
    ],
)
def test_a_statement_that_moved_past_the_saved_place_runs_once(reopened, old, new):
    restored = reopened(old, [], new)
    assert [REPLAYED in notice for notice in restored.notices] == [True]
    assert finished(restored).value("gold") == 5


def test_a_line_added_above_has_its_effect_and_a_titled_value_is_told(reopened):
    declared = '||var key "Key" = false|var hats "Hats" = 1'
    new = f"key = true|hats += 2|* On|?|* [if key] Unlock{declared}"
    restored = reopened(f"* On|?|* Unlock{declared}", [], new)
    assert restored.notices[1:] == ["Key: yes", "Hats +2, now 3"]
    restored.choose("On")
    assert labels(restored) == ["Unlock"]


@pytest.mark.parametrize("suspects", ["ann, bob, cy, di", "cy, bob, ann", "ann, bob"])
def test_an_edit_to_a_pick_never_changes_the_killer(reopened, suspects):
    old = f"killer = pick([ann, bob, cy])|* Accuse{SUSPECTS}"
    restored = reopened(old, [], old.replace("ann, bob, cy", suspects))
    assert (FITTED in restored.notices[0], restored.value("killer")) == (True, "cy")


def test_nor_does_it_if_the_suspects_are_text(reopened):
    old = 'let killer = pick(["Ann", "Bob", "Cy"])|* Accuse {killer}'
    restored = reopened(old, [], old.replace('"Ann", "Bob", "Cy"', '"Cy", "Bob", "Ann"'))
    assert labels(restored) == ["Accuse Cy"]


def test_a_moved_threshold_never_takes_back_a_success(reopened):
    old = "if d6 >= 4:| > Won.| gold += 5|else:| > Lost.|* On"
    restored = reopened(old, [], old.replace("4", "7"))
    assert (FITTED in restored.notices[0], restored.value("gold")) == (True, 5)


@pytest.mark.parametrize(
    "new",
    [
        "* Right| gold = 2|* North| gold = 1|?|* End",
        "* [if false] Left| gold = 1|* [if true] Up| gold = 3|* Right| gold = 2|?|* End",
        "* Yes|* No|?|* Left| gold = 1|* Right| gold = 2|?|* End",
    ],
    ids=["another has moved", "it is only hidden", "another menu"],
)
def test_an_option_is_not_taken_by_its_place_if_that_is_in_doubt(reopened, new):
    restored = reopened("* Left| gold = 1|* Right| gold = 2|?|* End", ["Left"], new)
    assert (FITTED in restored.notices[0], restored.value("gold")) == (True, 1)


def test_an_item_is_found_wherever_it_now_stands_and_never_swapped(reopened):
    old = f"* [for who in [ann, bob]] Accuse {{who}}| killer = who|?|* End{SUSPECTS}"
    assert reopened(old, [1], old.replace("ann, bob", "bob, cy, ann")).notices == []
    assert reopened(old, [1], old.replace("ann, bob", "ann, cy")).value("killer") == "bob"


ROLLS = "story s:\n    let n = d6 + d6\n    > Total {n}.\n    * On.\n        n += d6\n        * {n}"


@pytest.mark.parametrize("how", ["dice", "roller", "own dice"])
def test_dice_that_were_not_the_seeds_are_in_the_record(load, reopen, how):
    faces, story = iter([[1], None, [2]]), load(ROLLS)
    given = {"dice": [1, 6, 2]} if how == "dice" else {"roller": lambda *_: next(faces)}
    game = story.start(0, **{"own_dice": True} if how == "own dice" else given)
    for _ in range(2):
        while game.wants_dice:
            game.roll(next(faces))
        if labels(game) == ["On."]:
            game.choose(0)
    restored = reopen(game, load(ROLLS.replace("Total", "Sum")))
    assert (restored.notices, labels(restored)) == ([], ["9"])


def test_an_edit_by_hand_starts_a_new_record_from_a_snapshot(load, opens):
    text = "var gold = 0\nstory s:\n    while true:\n        * On.\n            gold += 1"
    save = json.loads(load(text).start(0).dumps(as_json=True))
    save["state"]["variables"]["story.gold"] = 50
    game = opens(load(text), json.dumps(save))
    game.choose(0)
    restored = opens(load(text.replace("+= 1", "+= 2")), game.dumps(as_json=True))
    assert (game.notices, len(restored.notices), restored.value("gold")) == ([], 1, 52)


def test_forks_share_a_record_and_equality_ignores_it(start):
    game = start("story s:\n    while true:\n        * Left.\n        * Right.")
    other = game.fork()
    game.choose(0), other.choose(1)
    moves = [json.loads(each.dumps(as_json=True))["record"]["moves"] for each in (game, other)]
    assert (game == other, moves[0][0] == moves[1][0], moves[0] == moves[1]) == (True, True, False)
