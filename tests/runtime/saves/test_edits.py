"""A save outlives edits to its story, and never lands silently somewhere else."""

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
def edited(write, reopen):
    """The game after some choices, and its save as opened in an edited story."""

    def edited(*edits, choices=("Soup",), name="story.wyld"):
        game = wutherwyld.load(write(STORY)).start(5)
        for choice in choices:
            game.choose(choice)
        text = STORY
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return game, reopen(game, wutherwyld.load(write(text, name)))

    return edited


def notes(game):
    return " ".join(event.text for event in game.events if event.kind == "note")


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
    assert restored.text == game.text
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
        (("var pack = [rope, lamp]\n", ""), "`pack` is no longer", "gold", 12),
        (("[rope, lamp]", '"all"'), "`pack` cannot hold", "pack", "all"),
        ((", lamp]", "]", "item lamp\n", ""), "`lamp` is no longer", "pack", ["rope"]),
        (("worn = 0", 'worn = ""', "worn += 1", 'worn += "x"'), "`rope.worn`", "rope.worn", ""),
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
def test_a_place_is_followed_when_what_surrounds_it_changes(reopened, old, choices, new, offered):
    restored = reopened(old, choices, new)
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
def test_a_place_or_a_local_in_doubt_is_never_guessed(reopened, old, choices, new):
    assert "goes back" in notes(reopened(old, choices, new))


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
def test_a_once_mark_stays_with_its_option_and_no_other(reopened, edits, is_offered, code):
    new = old = KING.replace("| * Wait", f"{code}| * Wait")
    for before, after in zip(edits[::2], edits[1::2], strict=True):
        new = new.replace(before, after)
    restored = reopened(old, [0], new)
    assert (labels(restored)[0] not in ("Wait.", "Sing.")) == is_offered
    assert ("Ask about the king" in notes(restored)) == is_offered


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("gold += 5|* Hit|? More|* End", "* Hit|gold += 5|? More|* End"),
        ("* Hit|gold += 5|? More|* End", "gold += 5|* Hit|? More|* End"),
        ("gold += 5|* Hit|? More|* End", "* Hit| gold += 5|? More|* End"),
        ("if true:| gold += 5| * Hit|* End", "if true:| * Hit|gold += 5|* End"),
        ("gold += 5|play f|* End||scene f:| * Hit", "play f|gold += 5|* End||scene f:| * Hit"),
        ("gold += 5|play f|* End||scene f:| * Hit", "play f|* End||scene f:| * Hit| gold += 5"),
        (
            "play f|* End||scene f:| * Hit| on enter:|  gold += 5",
            "play f|* End||scene f:| * Hit| on exit:|  gold += 5",
        ),
    ],
)
def test_a_statement_moved_past_the_saved_place_runs_once(reopened, old, new):
    restored = reopened(old, [], new)
    assert "goes back" in notes(restored)
    restored.choose("Hit")
    assert restored.value("gold") == 5


PAY, PAY_TWICE = "|procedure pay:| gold += 5", "|procedure pay:| gold += 2| gold += 3"
FREE = "|procedure pay:| gold += 0"
CHANGED_MOVES = [
    ("gold += 5|* Hit", "", "* Hit|gold = gold + 5", ""),
    ("* Hit|gold += 5", "", "gold = gold + 5|* Hit", ""),
    ("gold += 5|* Hit", "", "* Hit|pay", PAY),
    ("gold += 2|gold += 3|* Hit", "", "* Hit| pay", PAY_TWICE),
    ("pay|* Hit", PAY, "* Hit|gold += 5", ""),
    ("gold += 5|* Hit|pay", FREE, "* Hit|pay", f"{FREE}| gold += 5"),
    ("pay|* Hit|gold += 5", FREE, "pay|* Hit", f"{FREE}| gold += 5"),
    ("pay|* Hit", f"{FREE}| gold += 5", "pay|* Hit|gold += 5", FREE),
    ("gold += 5|* Hit|gold += 0", "", "* Hit|gold = 5 + gold", ""),
]


def in_a_scene(body, declarations):
    return f'play fair|* End||scene fair "Fair":| {body.replace("|", "| ")}{declarations}'


@pytest.mark.parametrize("edit", CHANGED_MOVES)
def test_a_statement_that_moved_and_changed_starts_its_scene_again(reopened, edit):
    restored = reopened(in_a_scene(*edit[:2]), [], in_a_scene(*edit[2:]))
    (notice,) = restored.notices
    assert "goes back to the start of Fair" in notice
    restored.choose("Hit")
    assert restored.value("gold") == 5


@pytest.mark.parametrize("edit", CHANGED_MOVES)
def test_a_move_that_is_only_possible_never_starts_the_whole_story_again(reopened, edit):
    old, new = (f"* Begin|> Now.|{body}||{others}" for body, others in (edit[:2], edit[2:]))
    restored = reopened(old, [0], new)
    assert "s has been rewritten" in notes(restored)
    assert labels(restored) == ["Hit"]


def test_a_statement_that_left_the_story_for_the_scene_in_play_is_told(reopened):
    old, new = "gold += 5|play f||scene f:| * Hit", "play f||scene f:| * Hit| gold = gold + 5"
    assert "s has been rewritten" in notes(reopened(old, [], new))


def test_statements_that_may_have_changed_places_are_told_and_play_goes_on(reopened):
    old, new = "gold += 5|* Hit|gold += gold", "gold = gold * 2|* Hit|gold = gold + 5"
    restored = reopened(in_a_scene(old, ""), [], in_a_scene(new, ""))
    assert "Fair has been rewritten" in notes(restored)
    assert restored.value("gold") == 5


@pytest.mark.parametrize(
    ("new", "others"),
    [
        ("gold += 6|* Hit|gold += 1", ""),
        ("gold += 5|* Hit|gold += 2", PAY),
        ("* Hit|gold += 1", ""),
        ("* Hit", ""),
        ("gold += 5|gold += 7|* Hit| pay|gold += 1", PAY),
    ],
)
def test_edits_that_cannot_be_a_move_need_no_notice(reopened, new, others):
    old = in_a_scene("gold += 5|* Hit|gold += 1", "")
    restored = reopened(old, [], in_a_scene(new, others))
    assert (notes(restored), restored.value("gold")) == ("", 5)


def test_a_move_is_not_hidden_by_the_same_line_added_elsewhere(reopened):
    old, new = "play f|gold += 5||scene f:| * Hit", "gold += 5|play f||scene f:| * Hit| gold += 5"
    assert "goes back" in notes(reopened(old, [], new))


def test_a_statement_moved_on_one_side_of_the_saved_place_needs_no_notice(reopened):
    restored = reopened(
        "gold += 5|gold += 1|* A|gold += 2", [], "gold += 1|gold += 5|* A|gold += 2"
    )
    assert (notes(restored), restored.value("gold")) == ("", 6)


def test_a_new_let_above_a_call_has_the_value_from_before_the_call(reopened):
    scene = "||scene f:| gold += 5| * Hit"
    restored = reopened(f"play f{scene}", [], f"let was = gold|play f|> Was {{was}}.{scene}")
    restored.choose("Hit")
    assert restored.text == "Was 0."


@pytest.mark.parametrize("call", ["bet(3)", "bet(gold)", "bet(2) * 2", "bet(luck)"])
def test_a_waiting_line_that_has_changed_goes_back(edited, call):
    _, restored = edited("bet(2)", call, choices=("Soup", "Gamble"))
    assert "start of The Inn" in notes(restored)


@pytest.mark.parametrize(
    ("name", "told"), [("haggle", "the start of haggle"), ("_haggle", "an earlier point in Fair")]
)
def test_a_notice_shows_no_private_name(reopened, name, told):
    old = f'play fair||scene fair "Fair":| {name}|procedure {name}:| * A'
    assert f"goes back to {told}," in notes(reopened(old, [], f"{old}| ?| * A"))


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
