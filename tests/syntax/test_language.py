"""What lines mean, as the player and `game.value` see it."""

import pytest

import wutherwyld
from wutherwyld.syntax import lalr
from wutherwyld.syntax.text import scan_text
from wutherwyld.text.emphasis import MARKS


def test_the_grammar_has_no_conflicts():
    assert lalr.build(strict=True).options.strict


def test_the_parse_table_is_kept_and_a_damaged_one_is_built_again(tmp_path, monkeypatch):
    built, build = [], lalr.build
    monkeypatch.setattr(lalr, "build", lambda: built.append(1) or build())
    kept = tmp_path / "table"
    rules = [len(lalr.load(kept).rules), len(lalr.load(kept).rules)]
    assert len(built) == 1
    kept.write_bytes(kept.read_bytes()[:-9])
    rules += [len(lalr.load(kept).rules), len(lalr.load(kept / "unwritable").rules)]
    assert (len(built), len(set(rules))) == (3, 1)


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ("> a⏎> b", "a b"),
        ("> 她推开门，⏎> 屋里没有人。", "她推开门，屋里没有人。"),
        ("> *ドアを*⏎> 開けた⏎> {1}回。⏎> Tom", "ドアを開けた1回。Tom"),
        ("> 他说：⏎> “好”⏎> 就走了", "他说：“好”就走了"),
        ("> 문을⏎> 열었다 東京⏎> Tower", "문을 열었다 東京 Tower"),
        ("> 她推开门⏎>> ，走了", "她推开门，走了"),
        ("||  a \\* {b}⏎||", " a \\* {b}\n"),
        ("> a⏎⏎> b", "a\nb"),
        ("> a⏎>⏎> b", "a\nb"),
        ("> a⏎# note⏎      # and another⏎> b", "a b"),
        ("> a⏎# note⏎⏎# and another⏎> b", "a\nb"),
        ("> a⏎pass⏎> b", "a\nb"),
        ("! a⏎! b", "a\nb"),
        ("|   a  b⏎|⏎| c", "  a  b\n\nc"),
        ("> > a", "> a"),
        ("> {1 + 1}{2}", "22"),
        ('> {"a {"b {1}"}"}', "a b 1"),
        ('> {"\\{1\\}"} {"}"}', "{1} }"),
        ('> {"a # b"}', "a # b"),
        ("> *two words* and 2 * 3", "two words and 2 * 3"),
        ("> \\*a\\* C:\\new \\\\ \\", "*a* C:\\new \\ \\"),
        ("> a } ] \x0c \u2028 b", "a } ] b"),
        ("let x = [  # numbers⏎1,⏎⏎        2,⏎]⏎> {x}", "1 and 2"),
        ("let x = (2⏎    * 3)⏎> {x}", "6"),
        ("let end = 1⏎let play = [2]⏎end += 1⏎play[1] = 3⏎> {end} {play}", "2 3"),
        ("let d6x = 1⏎let d = 2⏎let table = 3⏎> {d6x}{d}{table}", "123"),
        ("if(true):⏎\t> a⏎elif true:⏎  > b", "a"),
        ("match 5:⏎  1, [2, 3]:⏎    > low⏎  4..6:⏎    > high", "high"),
    ],
)
def test_lines(start, lines, shown):
    assert start("story tale:\n    " + lines.replace("⏎", "\n    ")).text == shown


@pytest.mark.parametrize(
    ("written", "marked"),
    [
        ("*a b*", "<a b>"),
        ("a*b*c", "a<b>c"),
        ("* a *", "* a *"),
        ("*a *b*", "*a <b>"),
        ("**", "**"),
        ("**never** *a **b** c* ***d***", "[never] <a [b] c> <[d>]"),
        ("*a **b***", "<a [b>]"),
        ("a **** b**", "a **** b**"),
        ("Oh, d*mn and bl*st.", "Oh, d*mn and bl*st."),
        ("f**k, sh**e; sh*t, f***", "f**k, sh**e; sh*t, f***"),
        ("2*3 and 4*5", "2*3 and 4*5"),
        ("2*3*4, *2*3*", "2*3*4, <2*3>"),
        ("d*mn, un*believ*able", "d*mn, un<believ>able"),
        ("*Oh, d*mn it!*", "<Oh, d*mn it!>"),
        ("*two word*s", "<two word>s"),
        ("她*推开门，走进*屋里", "她<推开门，走进>屋里"),
        ("\ufdd2", "\ufffd"),
    ],
)
def test_emphasis(written, marked):
    (piece,) = scan_text(written, [(0, len(written))], None)
    assert piece.translate(str.maketrans(MARKS, "<>[]")) == marked


def test_operators_bind_as_in_python(start):
    game = start("story tale")
    expected = {
        "1 + 2 * 3": 7,
        "10 - 3 - 2": 5,
        "12 / 2 * 3": 18,
        "-2 * -3": 6,
        "1 + 1..2 + 1": [2, 3],
        "2 in 1..3": True,
        "4 not in 1..3": True,
        "not 1 == 2": True,
        "true or true and false": True,
        "1 if false else 2 if false else 3": 3,
        "[a * b for a in 1..2 for b in 1..3 if b > 1]": [2, 3, 4, 6],
        "[[1], [2, 3]][2][1]": 2,
        "-9223372036854775808": -(2**63),
        "007": 7,
    }
    assert {code: game.value(code) for code in expected} == expected


def test_a_bracket_that_does_not_touch_is_an_argument(start):
    story = """
        procedure give(items: list of int, times = 1):
            > {items} {times}
        story tale:
            give [1]
            give ([2] + [3]), times = (1 + 1) * 2
    """
    assert start(story).text == "1 1\n2 and 3 4"


def test_a_question_starts_a_new_menu(start):
    game = start("story tale:\n  * a\n\n  # a note\n  * \\[b] c\n  ?\n  * d")
    assert [option.label for option in game.options] == ["a", "[b] c"]
    game.choose(0)
    assert [option.label for option in game.options] == ["d"]


def test_keywords_that_are_not_reserved_can_be_names(start):
    story = """
        kind table_leg
        var test = 1
        var once = true
        def use = 2
        enum kind: copies, of, is
        story story:
            * [if once] {test} {use} {of}
    """
    assert start(story).options[0].label == "1 2 of"


@pytest.mark.parametrize("word", ["and", "in", "match", "none", "self", "on", "d6", "2d6"])
def test_reserved_words_cannot(load, word):
    with pytest.raises(wutherwyld.StoryError, match="reserved-word"):
        load(f"var {word} = 1\nstory tale")
