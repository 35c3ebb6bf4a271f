"""A save that cannot be replayed is fitted by its outlines, and never lands somewhere else."""

from textwrap import indent

import pytest

import wutherwyld
from wutherwyld import SaveError

STORY = """\
var gold = 1
var pack = [rope, lamp]
kind item:
    var worn = 0
item rope
item lamp
story tale "A Tale":
    for night in 1..3:
        gold += 10
        play inn
    > Home with {gold}.
scene inn "The Inn":
    let luck = d100
    gold += 1
    rope.worn += 1
    > The fire is {vary("low", "lower", "out")}.
    ? Supper?
    * [once] Soup.
    * Bread.
    ? And then?
    * Sleep.
        > You sleep, with luck {luck}.
    * Gamble.
        gold += bet(2)
procedure bet(stake: int) -> int:
    gold -= stake
    * Odds.
        return stake * 2
    * Evens.
        return 0
"""
THEN = "    ? And then?\n"
SLEEP = "    * Sleep.\n        > You sleep, with luck {luck}.\n"
GAMBLE = "    * Gamble.\n        gold += bet(2)\n"
SUPPER = "    ? Supper?\n    * [once] Soup.\n    * Bread.\n"


@pytest.fixture
def edited(write, refit):
    """The game after some choices, and its save as opened in an edited story."""

    def edited(*edits, choices=("Soup",), name="story.wyld"):
        game = wutherwyld.load(write(STORY)).start(5)
        for choice in choices:
            game.choose(choice)
        text = STORY
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return game, refit(game, wutherwyld.load(write(text, name)))

    return edited


def told(game):
    """Its notices, but for the one that every such load gives."""
    return [notice for notice in game.notices if "has been rewritten since" not in notice]


def notes(game):
    return " ".join(told(game))


def labels(game):
    return [option.label for option in game.options]


def finish(game):
    """Play on by each menu's last option, and give what only the state and dice decide."""
    lucks = []
    while not game.over:
        game.choose("Sleep" if "Sleep." in labels(game) else len(game.options) - 1)
        lucks += [line for line in game.text.splitlines() if "luck" in line or "fire" in line]
    return lucks, game.value("[gold, rope.worn, visits(inn)]")


@pytest.mark.parametrize(
    "edits",
    [
        (
            "And then?",
            "What next?",
            "Gamble.",
            "Play dice.",
            "Supper?",
            "Eat?",
            "Bread.",
            "Cheese.",
        ),
        ("    gold += 1\n", "    # why not\n    gold   +=   1  # again\n"),
        ("    ", "\t"),
        ("item rope\n", "item rope\nscene other:\n    * Sleep.\n"),
        (THEN, THEN + "    * Sing.\n"),
        (THEN, "    > A cat comes in.\n" + THEN),
        (SLEEP + GAMBLE, GAMBLE + SLEEP),
        (SUPPER, "    ? Supper?\n    * Beer.\n    * [once] Soup.\n    * Bread.\n"),
        ("    for night", "    > Once upon a time.\n    for night"),
        ("var gold = 1", "var gold = 100"),
        ("1..3", "1..2 + 1"),
        (THEN + SLEEP + GAMBLE, "    if gold > 0:\n" + indent(THEN + SLEEP + GAMBLE, "    ")),
        ("        play inn\n", "        if gold > 0:\n            play inn\n"),
        ("let luck", "let fortune", "{luck}", "{fortune}"),
    ],
)
def test_the_same_question_state_and_dice(edited, edits):
    game, restored = edited(*edits)
    assert notes(restored) == ""
    assert "Sleep." in labels(restored)
    assert finish(restored) == finish(game)


@pytest.mark.parametrize("name", ["renamed.wyld", "folder/main.wyld"])
def test_a_story_that_was_moved(edited, name):
    game, restored = edited(name=name)
    assert restored.text.endswith(game.text)
    assert finish(restored) == finish(game)


def test_what_was_added_above_is_skipped_and_a_pure_let_is_worked_out(edited):
    added = (
        "    gold += 500\n    let unread = d6\n    let half = luck / 2\n    * Wash.\n    * Don't.\n"
    )
    _, restored = edited(THEN, added + THEN, "{luck}", "{half * 2 + luck % 2 == luck}")
    assert (notes(restored), restored.value("gold")) == ("", 12)
    restored.choose("Sleep")
    assert "with luck true" in restored.text


def test_a_new_let_may_read_its_own_thing(edited):
    *_, game = edited(THEN, f"    let sign = self\n{THEN}", "luck {luck}", "{sign}")
    game.choose("Sleep")
    assert "You sleep, with The Inn." in game.text


def test_a_save_in_mid_call_follows_its_option(edited):
    game, restored = edited(SLEEP + GAMBLE, GAMBLE + SLEEP, choices=("Soup", "Gamble"))
    for each in (game, restored):
        each.choose("Odds")
    assert (notes(restored), restored.value("gold")) == ("", game.value("gold"))


def test_what_was_added_has_its_declared_value(edited):
    _, restored = edited(
        "var gold", "var oil = 3\nvar gold", "worn = 0", "worn = 0\n    var age = 7"
    )
    assert (notes(restored), restored.value("[oil, rope.age, rope.worn]")) == ("", [3, 7, 1])


@pytest.mark.parametrize(
    ("edits", "told", "expression", "value"),
    [
        (("var pack = [rope, lamp]\n", ""), "“pack” is no longer", "gold", 12),
        (("[rope, lamp]", '"all"'), "“pack” cannot hold", "pack", "all"),
        ((", lamp]", "]", "item lamp\n", ""), "“lamp” is no longer", "pack", ["rope"]),
        (("worn = 0", 'worn = ""', "worn += 1", 'worn += "x"'), "“rope worn”", "rope.worn", ""),
        (("    * [once] Soup.\n", ""), '"Soup." was not recognised', "gold", 12),
    ],
)
def test_what_was_lost_is_told(edited, edits, told, expression, value):
    _, restored = edited(*edits)
    assert told in notes(restored)
    assert (labels(restored), restored.value(expression)) == (["Sleep.", "Gamble."], value)


@pytest.mark.parametrize(
    "edits",
    [
        (THEN + SLEEP + GAMBLE, ""),
        (THEN + SLEEP + GAMBLE, "    ? Pay?\n    * Yes.\n        gold = 0\n    * No.\n"),
        (THEN + SLEEP + GAMBLE, 2 * (THEN + SLEEP + GAMBLE)),
        (THEN, "    let omen = d6\n    ? And then, {omen}?\n"),
    ],
)
def test_a_place_that_is_gone_or_in_doubt_goes_back_to_the_entry(edited, write, edits):
    _, restored = edited(*edits)
    assert "goes back to the start of The Inn" in notes(restored)
    assert "The fire is low." in restored.text
    assert labels(restored) == ["Soup.", "Bread."]
    assert restored.value("[gold, rope.worn, visits(inn)]") == [12, 1, 1]


FORK = "* Left| > Moss.| * Up| * Down|* Right| > Ferns.| * In| * Out"


@pytest.mark.parametrize(
    ("old", "choices", "new", "offered"),
    [
        (FORK, [0], "* Right| > Moss.| * Up| * Down|* Left| > Ferns.| * In| * Out", "Up Down"),
        ("if gold == 0:| * A|else:| * B", [], "if gold != 0:| * B|else:| * A", "A"),
        ("if true:| let n = d1| * A{n}", [], "let n = d1|* A{n}", "A1"),
        ("let n = 1|n += 1|* A{n}", [], "while true:| let n = 1| n += 1| * A{n}", "A2"),
        ("* A", [], "let omen = d6|let twice = omen * 2|> {twice}|* A", "A"),
        ("let was = gold|gold += 1|* A{was}", [], "let had = gold|gold += 1|* A{had}", "A0"),
        ("let was = gold|gold += 1|* A{was}", [], "gold += 1|let now = gold|* A{now}", "A1"),
        ("* A", [], "let n = 4|* A{n}| n += 1", "A4"),
        ("for n in 4..5:| * A{n}", [0], "for m in 4..5:| * A{m}", "A5"),
        ("* [for n in [3]] A| * B{n}", [0], "* [for m in [3]] A| * B{m}", "B3"),
        ("* A", [], "gold = 2|let half = 1 / gold|* A", "A"),
        ("* [once] A|* B|?|* C", [0], "* B|?|* C|* [once] A", "C"),
    ],
)
def test_a_place_is_followed_when_what_surrounds_it_changes(refitted, old, choices, new, offered):
    restored = refitted(old, choices, new)
    assert (notes(restored), labels(restored)) == ("", offered.split())


@pytest.mark.parametrize(
    ("old", "choices", "new"),
    [
        (FORK, [0], "* Left| > Moss.| * In| * Out|* Right| > Ferns.| * Up| * Down"),
        ("? One|* A|* B|* Leave", [], "? New|* C|* D|* Leave|? First|* E|* F|* Go"),
        (FORK, [0], "* Cellar| > Dark.| * North| * South|* Right| > Ferns.| * In| * Out"),
        ("? One|* A|* B|? Two|* C|* D", [], "? Two|* C|* D|? One|* A|* B"),
        ("* A| > Rain.| gold += 1|* B| > Sun.", [], "* C| > Rain.| gold -= 2|* D| > Fog."),
        ("* A", [], "let price = 0|if gold < 5:| price = 7|* A{price}"),
        ("gold += 1|* A", [], "let was = gold|gold += 1|* A{was}"),
        ("while true:| * A|  gold += 1", [0], "let n = gold|while true:| * A{n}|  gold += 1"),
        ("while true:| * A", [], "let n = d6|while true:| > {n}| * A"),
    ],
)
def test_a_place_or_a_local_in_doubt_is_never_guessed(refitted, old, choices, new):
    assert "goes back" in notes(refitted(old, choices, new))


KING = "while true:| * [once] Ask about the king.|  > He is old.|  > He is deaf.| * Wait."


@pytest.mark.parametrize(
    ("edits", "is_offered"),
    [
        (("Ask about", "Enquire after"), False),
        (("Ask about", "Enquire after", "* Wait", "* Sing.| * Wait"), False),
        (("is old", "is young", "deaf", "sharp"), False),
        (
            ("Ask about the king", "Open the gate", "He is old", "It creaks", "He is deaf", "Go"),
            True,
        ),
        (("Ask about the king", "Open the gate", "|  > He is old.|  > He is deaf.", ""), True),
    ],
)
@pytest.mark.parametrize("code", ["", "|  gold += 1"])
def test_a_once_mark_stays_with_its_option_and_no_other(refitted, edits, is_offered, code):
    new = old = KING.replace("| * Wait", f"{code}| * Wait")
    for before, after in zip(edits[::2], edits[1::2], strict=True):
        new = new.replace(before, after)
    restored = refitted(old, [0], new)
    assert (labels(restored)[0] not in ("Wait.", "Sing.")) == is_offered
    assert ("Ask about the king" in notes(restored)) == is_offered


def test_a_new_let_above_a_call_has_the_value_from_before_the_call(refitted):
    scene = "||scene f:| gold += 5| * Hit"
    restored = refitted(f"play f{scene}", [], f"let was = gold|play f|> Was {{was}}.{scene}")
    restored.choose("Hit")
    assert restored.text == "Was 0."


DAYS = "||procedure live(where: text):| * Rest {where}.|  gold += 1"
WEEK = 'for day in 1..9:| live "here"| > Day {day}.'


@pytest.mark.parametrize(
    ("new", "others"),
    [
        (WEEK.replace('"here"', '"he" + "re"'), ""),
        (WEEK.replace('live "here"', "whole_day"), '|procedure whole_day:| live "here"'),
        (WEEK.replace("live", "outer"), "|procedure outer(at: text):| > Dawn.| live at"),
        ("week", f"|procedure week:| {WEEK.replace('|', '| ')}"),
    ],
)
@pytest.mark.parametrize("is_wrapped", [True, False])
def test_calls_below_a_changed_line_are_kept_if_there_is_one_way_to_them(
    refitted, new, others, is_wrapped
):
    plain, wrapped = WEEK + DAYS, new + DAYS + others
    restored = (
        refitted(plain, [0] * 4, wrapped) if is_wrapped else refitted(wrapped, [0] * 4, plain)
    )
    assert (notes(restored), labels(restored)) == ("", ["Rest here."])
    restored.choose(0)
    assert (restored.text.splitlines()[0], restored.value("gold")) == ("Day 5.", 5)


def test_a_scene_that_is_now_played_by_a_procedure_is_kept(refitted):
    inn = "||scene inn:| while true:|  * Sit.|   gold += 1"
    restored = refitted(f"play inn{inn}", [0, 0], f"visit{inn}|procedure visit:| play inn")
    assert (notes(restored), restored.value("gold")) == ("", 2)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('live "a"', 'if gold > 0:| live "b" + "c"|else:| live "b" + "d"'),
        ('live "a" + "b"|> Later.|live "c"', '> Later.|live "c"'),
    ],
    ids=["two ways", "another line's way"],
)
def test_a_call_with_no_way_of_its_own_goes_back(refitted, old, new):
    assert "goes back" in notes(refitted(old + DAYS, [], new + DAYS))


@pytest.mark.parametrize(
    ("name", "told"), [("haggle", "the start of haggle"), ("_haggle", "an earlier point in Fair")]
)
def test_a_notice_shows_no_private_name(refitted, name, told):
    old = f'play fair||scene fair "Fair":| {name}|procedure {name}:| * A'
    assert f"goes back to {told}," in notes(refitted(old, [], f"{old}| ?| * A"))


def test_a_story_that_shares_only_its_name_and_title_is_another_story(write, tmp_path):
    wutherwyld.load(write("story s:\n * A\n * B", "one.wyld")).start().save(tmp_path / "save.toml")
    with pytest.raises(SaveError, match="another story"):
        wutherwyld.load(write("story s:\n * C\n * D", "two.wyld")).restore(tmp_path / "save.toml")


def test_a_procedure_that_no_longer_asks_goes_back_to_its_caller(edited):
    menu = "    * Odds.\n        return stake * 2\n    * Evens.\n        return 0\n"
    _, restored = edited(menu, "    return 7\n", choices=("Soup", "Gamble"))
    assert "start of The Inn" in notes(restored)
    assert restored.value("visits(inn)") == 1
    _, restored = edited(
        menu, "    if false:\n        * Wait.\n    return 7\n", choices=("Soup", "Gamble")
    )
    assert "start of bet" in notes(restored)
    assert restored.value("[gold, visits(inn)]") == [12 - 2 + 7 + 11, 2]


def test_a_call_that_is_gone_goes_back_to_its_caller(edited):
    _, restored = edited("bet(", "wager(", "Odds.", "Red.", choices=("Soup", "Gamble"))
    assert "start of The Inn" in notes(restored)
    assert restored.value("gold") == 12


def test_another_storys_save_is_refused(edited):
    with pytest.raises(SaveError, match="another story: A Tale"):
        edited("story tale", "story saga", "Home with", "Away with")
    with pytest.raises(SaveError, match="another story"):
        edited("A Tale", "A Saga", name="saga.wyld")


def test_an_add_on_opens_its_base_storys_save_but_not_the_reverse(write, tmp_path):
    base = wutherwyld.load(write(STORY, "base.wyld"))
    add_on = wutherwyld.load(write('use "base"\nvar extra = 1'))
    base.start(1).save(tmp_path / "save.toml")
    game = add_on.restore(tmp_path / "save.toml")
    assert game.text == base.start(1).text
    game.save(tmp_path / "save.toml")
    with pytest.raises(SaveError, match="another story"):
        base.restore(tmp_path / "save.toml")


def test_a_lost_option_is_named_without_the_code_in_its_label(write, refit):
    game = wutherwyld.load(write(STORY.replace("Soup.", "Soup, for {gold}."))).start(5)
    game.choose("Soup")
    restored = refit(game, wutherwyld.load(write(STORY.replace("    * [once] Soup.\n", ""))))
    assert '"Soup, for …." was not recognised' in notes(restored)
