"""Kinds of fault that writers have met in other story tools."""

import pytest

import wutherwyld


def body(*lines):
    return "story tale:\n" + "".join(f"    {line}\n" for line in lines)


@pytest.fixture
def errors(start):
    def errors(story):
        with pytest.raises(wutherwyld.StoryError) as raised:
            start(story)
        return raised.value.diagnostics

    return errors


@pytest.mark.parametrize(
    "words",
    [
        "Locker #9 is painted #3a7f00.",
        "The note says https://example.org/map and no more.",
        "One rule: be home by 9:30.",
        "- Who goes there?",
        "Bribe - 5 coins",
        "* * *",
        "if only she had stayed",
        "set sail at dawn",
        'Take the 6" nail',
        "Don't, it's Ann's",
        "A smile :) and a frown :(",
    ],
)
def test_prose_and_labels_are_shown_whole(start, words):
    game = start(body(f"> {words}", f"* {words}"))
    assert (game.text, game.options[0].label) == (words, words)


def test_a_star_that_starts_prose_is_no_option(start):
    game = start(body("> *thud*"))
    assert (game.text, game.options) == ("thud", [])


@pytest.mark.parametrize(
    "words", ["if only she had stayed", "set sail at dawn", "*thud*", "play on"]
)
def test_unmarked_prose_is_never_run(errors, words):
    (found,) = errors(body(words))
    assert found.line == 2


def test_keywords_are_whole_words(start):
    names = ["order", "notes", "settle", "iffy", "elsewhere", "player", "online", "android"]
    lines = [
        line for name in names for line in (f"let {name} = 1", "if true:", " pass", f"{name} += 1")
    ]
    assert start(body(*lines, f"> {{{' + '.join(names)}}}")).text == "16"


def test_an_escape_works_in_every_column(start):
    assert start(body(r"> \{sic\} he wrote \{sic\}")).text == "{sic} he wrote {sic}"


def test_a_curly_quote_is_named_and_the_straight_one_offered(errors):
    (found,) = errors(body('let name = "Ann"', "if name == “Ann”:", "    pass"))
    assert "“ is a curly quote" in found.message
    assert found.hint.endswith('"')


def test_an_insertion_does_not_run_on_to_a_later_closer(errors):
    (found,) = errors(body("let gold = 1", "> You have {gold", "> and {gold} keys."))
    assert (found.code, found.line, found.column) == ("unclosed", 3, 16)


def test_a_condition_after_else_is_not_ignored(errors):
    (found,) = errors(body("if true:", "    pass", "else if false:", "    pass"))
    assert (found.line, "`elif`" in found.hint) == (4, True)


def test_mixed_tabs_and_spaces_name_both_lines(errors):
    (found,) = errors("story tale:\n\t> one\n    > two")
    assert (found.line, "line 2 with tabs" in found.message) == (3, True)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_blank_lines_and_trailing_space_keep_a_block_whole(tmp_path, newline):
    lines = ["story tale:", " if false:", "  > one", "", "\t", "  > two\t", " > three"]
    (tmp_path / "story.wyld").write_bytes(newline.join(lines).encode())
    assert wutherwyld.load(tmp_path / "story.wyld").start(0).text == "three"


@pytest.mark.parametrize(
    ("declared", "used"),
    [
        ("森", "森"),
        ("лес", "лес"),
        ("नाम", "नाम"),
        ("caf\xe9", "cafe\u0301"),
        ("cafe\u0301", "caf\xe9"),
    ],
)
def test_names_in_any_script(start, declared, used):
    assert start(f"scene {declared}:\n    > Here.\n" + body(f"play {used}")).text == "Here."


def test_scenes_that_only_play_each_other_are_found_and_stopped(errors, cli, write):
    story = "scene a:\n    play b\nscene b:\n    play a\n" + body("play a")
    assert "a leads to b leads to a" in cli("lint", write(story)).stdout
    (found,) = errors(story)
    assert found.code == "call-limit"
    assert "in a, at" in found.hint
    assert "in b, at" in found.hint


def test_once_only_options_that_run_out_say_so(start, cli, write):
    story = body("* [once] Knock", "    play tale")
    assert "story.wyld:2:5: warning[dry-menu]" in cli("lint", write(story)).stdout
    with pytest.raises(wutherwyld.StoryError, match=r"(?s):2:5: error\[empty-menu\].*Knock"):
        start(story).choose(0)


@pytest.mark.parametrize(
    ("value", "code"), [("gone", "unknown-name"), ("1 / 0", "division-by-zero")]
)
def test_an_error_names_its_file_line_and_column(write, errors, value, code):
    branches = "  if false:\n    pass\n\n  elif false:\n    pass\n\n\n  else:\n"
    write(f"scene far:\n{branches}    > Is {{{value}}}", "other.wyld")
    (found,) = errors('use "other"\n' + body("play far"))
    assert (found.code, found.file[-10:], found.line, found.column) == (code, "other.wyld", 10, 11)


@pytest.mark.parametrize("dice", ["0d6", "1d0", "999999999d6"])
def test_dice_are_bounded(errors, dice):
    assert [found.code for found in errors(body(f"let total = {dice}"))] == ["bad-dice"]


def test_a_die_that_always_explodes_is_stopped(errors):
    (found,) = errors("procedure burst -> int:\n    return 3d1 + burst()\n" + body("burst"))
    assert found.code == "call-limit"


def test_a_modifier_may_be_negative(start):
    assert start(body("let m = -2", "let total = 1d8 + m", "> {total}"), dice=[1]).text == "-1"


def test_a_row_below_the_die_is_an_error(errors):
    table = "table t: d4 of scene\nscene s in t 1..4\n"
    (found,) = errors(table + body("let row = d1 - 3", "play t[row][1]"))
    assert found.code == "bad-index"


def test_division_rounds_down_and_the_remainder_agrees(start):
    assert start(body("> {47 / 10} {-7 / 2} {-7 % 2}")).text == "4 -4 1"


@pytest.mark.parametrize("line", ["> Room {#9}.", "> {# a note}", "* [#9] Go."])
def test_brackets_that_hold_only_a_comment_are_one_error(errors, line):
    assert [found.line for found in errors(body(line))] == [2]
