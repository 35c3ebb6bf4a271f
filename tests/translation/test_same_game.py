"""Whatever words a translator chooses, the same seed and choices give the same game."""

import re
import tempfile
from pathlib import Path

import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wutherwyld
from wutherwyld.check.checker import check
from wutherwyld.project.files import locate
from wutherwyld.translation.messages import StoryMessages

DECLARATIONS = """\
var gold = 0
var blank = ""
var numbers = [1, 2, 3]
enum tree: elm
scene hut "oak"
scene inn "ash"
def same(words: text) = words
def size(words: text) = len(words)
def spaces(times: int) = join([" " for each in 1..times], "")
def turn = vary(1, 2, 3)
"""
TEXTS = [
    '"ash"',
    '"oak"',
    '"ash{blank}"',
    '"*{blank}*"',
    '"{plural(gold, "", "ash")}"',
    'plural(gold, "ash", "oaks")',
    '"{"" if gold == 0 else "ash"}"',
    '"{hut}"',
    '"{elm}"',
    '"{[1, 2]}"',
    'vary("ash", "")',
]
# Each makes a text of the text `@`.
CARRIERS = [
    "same(@)",
    "capital(@)",
    '"{@}"',
    "(@ + blank)",
    "[@][1]",
    'join([@], "oak")',
    '"{size(@)}"',
    "spaces(4 - size(@))",
    '("" if size(@) > 3 else "oak")',
    '("" if @ == "" else "oak")',
    '("" if same(@) == same("oak") else "ash")',
]
# Each makes a number of it.
MEASURES = [
    "len(@)",
    "size(@)",
    '(1 if @ == "" else 4)',
    '(1 if "" in [@] else 4)',
    "(4 if len(@) > 0 else 1)",
    '(1 if @ == "ash" else 4)',
    '(1 if same(@) == same("oak") else 4)',
    '(1 if "{hut}" == "{inn}" else 4)',
    'count([@], "oak")',
    "len([each for each in 1..len(@)])",
]
# Each is a formula's value, or a statement, that uses the number `@`.
FORMULAS = [
    '"{numbers[@]}"',
    '"{numbers[@] if len(numbers) > 0 else 0}"',
    '"{6 / (@ - 3)}"',
    '"{numbers[9] if @ > 3 else 0}"',
    '"{min([each for each in 4..@])}"',
    '"{visits(hut if @ > 3 else none)}"',
    '"{turn if @ > 3 else 0}"',
    '"{spaces(9 - @)}ash"',
]
STATEMENTS = [
    "gold += @",
    "if @ > 3:\n            gold += d6",
    'let told = "ash" if @ > 3 and d6 > 3 else "oak"',
    "for each in 1..@:\n            gold += 1",
    "* [if @ > 3] oak",
]
WORDS = {
    "ash": ["", "x", "frêne"],
    "oak": ["", "x", "chêne"],
    "oaks": ["x", "des chênes"],
    "elm": ["x", "orme"],
}


@st.composite
def stories(draw):
    code = draw(st.sampled_from(TEXTS))
    for around in [*draw(st.lists(st.sampled_from(CARRIERS), max_size=2))]:
        code = around.replace("@", code)
    code = draw(st.sampled_from(MEASURES)).replace("@", "subject") + f"\ndef subject = {code}"
    use = draw(st.sampled_from(FORMULAS + STATEMENTS)).replace("@", "measure")
    formula, statement = (use, "> {shown}") if use.startswith('"') else ('""', use)
    return (
        f"{DECLARATIONS}def measure = {code}\ndef shown = {formula}\n"
        f"story tale:\n    for round in 1..3:\n        {statement}\n"
        "        * ash\n        gold += turn - 1\n"
    )


def course(story):
    """The numbers, the dice and any fault, move by move."""
    moves = []
    try:
        game = story.start(1)
        while True:
            moves.append((game._machine.values[0], game._machine.position, len(game.options)))
            if game.over:
                return moves
            game.choose(0)
    except wutherwyld.StoryError as fault:
        return [*moves, fault.diagnostics[0].code]


def translate(main, words):
    file = polib.POFile()
    for message in StoryMessages(program := check(locate(main)), "fr").messages:
        context, source = message.key_in(program.root)
        said = re.sub(r"\w+", lambda word: words.get(word[0], word[0]), source)
        file.append(polib.POEntry(msgctxt=context, msgid=source, msgstr=said.replace(" and ", "&")))
    (main.parent / "translations").mkdir()
    file.save(str(main.parent / "translations" / "fr.po"))


@settings(max_examples=120)
@given(stories(), st.fixed_dictionaries({k: st.sampled_from(v) for k, v in WORDS.items()}))
def test_any_translation_of_any_story(story, words):
    with tempfile.TemporaryDirectory() as folder:
        main = Path(folder, "main.wyld")
        main.write_text(story, encoding="utf-8")
        translate(main, words)
        assert course(wutherwyld.load(main, language="fr")) == course(wutherwyld.load(main))


def test_a_text_that_a_plural_may_empty_is_left_out_if_that_is_tested(translated):
    tale = translated("""
        var n = 0
        story tale:
            if "{plural(n, "", "s")}" == "":
                > One.
    """)
    assert tale.sources() == ["One."]


@pytest.mark.parametrize(
    ("shown", "is_in"),
    [
        ("xs[len(t)]", False),
        ("12 / len(t)", False),
        ("xs[4] if len(t) > 3 else 0", False),
        ("(inn if len(t) > 3 else none).beds", False),
        ("inn.beds if len(t) > 3 else 0", True),
        ("[xs[at] for at in 1..len(xs) if at < len(t)]", True),
        ("len(t) / 2", True),
    ],
)
def test_text_is_left_out_if_its_length_can_make_prose_fail(translated, shown, is_in):
    tale = translated(f"""
        var xs = [1, 2, 3]
        var t = "Inn"
        scene inn:
            var beds = 2
        story tale:
            > {{{shown}}}
    """)
    assert ("Inn" in tale.sources()) == is_in


@pytest.mark.parametrize(
    ("source", "french", "is_used"),
    [
        ("Sir {name}", "Sieur {name}", True),
        ("Sir {name}", "{name}", False),
        ('{"Sir" if name != "" else ""}', '{"Sieur" if name != "" else ""}', True),
        ('{"Sir" if name != "" else ""}', '{"Sieur" if name != "" else "Vous"}', False),
        ('{"Sir" if name != "" else ""}', '{"Sieur" if name != "" else ""} !', False),
    ],
)
def test_a_text_that_is_tested_must_be_empty_when_its_source_is(
    translated, source, french, is_used
):
    story = (
        f'var name = ""\ndef style = "{source}"\nstory tale:\n    if style == "":\n        > No.\n'
    )
    tale = translated(story).give({source: french})
    assert ["tests whether this text is empty" in each for each in tale.lint()] == [True][is_used:]
    assert tale.opening() == (["No."] if source.startswith("{") else [])


@pytest.mark.parametrize("made", ["capital(@)", "@ + name", "vary(@, @)", "@ if true else @"])
def test_a_text_that_is_never_empty_stays_so_through_its_parts(translated, made):
    style = made.replace("@", '"Sir {name}"')
    story = f'var name = ""\ndef style = {style}\nstory tale:\n    if style == "":\n        > No.\n'
    assert translated(story).give({"Sir {name}": "{name}"}).opening() == []


def test_a_text_that_shows_a_counter_which_the_game_reads_is_left_out(translated):
    tale = translated("""
        var gold = 0
        def toll = vary(1, 2)
        story tale:
            > The toll is {toll}.
            gold += toll
    """)
    assert tale.sources() == []
