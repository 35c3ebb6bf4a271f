"""What goes into a .po file, and what is left out."""

import ast
from pathlib import Path

import pytest

import wutherwyld


def test_whole_paragraphs_come_in_reading_order_with_their_scene_and_place(translated, write):
    write('procedure greet:\n    > Hello.\ntest "t":\n    expect "a" == "a"\n', "library.wyld")
    tale = translated(r"""
        use "../library.wyld"
        ending home "Home":
            > You *rest*.
        def rule = "Half of " + "a sentence."
        story tale "A Tale":
            > A paragraph on two lines,
            > with {1 + 1} and a \{brace}.
            ! {rule}
            greet
            ? Well?
            * Say "yes".
                end home
    """)
    assert [(e.msgctxt, e.msgid, e.occurrences) for e in tale.entries()[:8]] == [
        ("tale", "A Tale", [("main.wyld", "5")]),
        ("tale", r"A paragraph on two lines, with {1 + 1} and a \{brace}.", [("main.wyld", "6")]),
        ("tale", "Well?", [("main.wyld", "10")]),
        ("tale", 'Say "yes".', [("main.wyld", "11")]),
        ("rule", "Half of a sentence.", [("main.wyld", "4")]),
        ("home", "Home", [("main.wyld", "2")]),
        ("home", "You *rest*.", [("main.wyld", "3")]),
        ("library.greet", "Hello.", [("library.wyld", "2")]),
    ]
    assert len(tale.sources()) == 8
    tale.give({"Half of a sentence.": "Une phrase.", "Hello.": "Bonjour."})
    assert tale.opening()[2:4] == ["Une phrase.", "Bonjour."]


def test_every_sentence_of_the_terminal_is_found(interface):
    """Babel does not look inside an f-string."""
    written = {
        node.args[0].value
        for path in Path(wutherwyld.__file__).parent.rglob("*.py")
        if "wutherwyld.text.sentences" in (source := path.read_text(encoding="utf-8"))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("tr", "tr_plural")
    }
    assert "(pay {price})" in written
    assert written <= {message.text for message in interface}


@pytest.mark.parametrize(
    "code",
    [
        'if mood == "glad":\n        pass',
        'match mood:\n        "glad":\n            pass\n        else:\n            pass',
        'if "glad" in [mood]:\n        pass',
        'gold = len(mood) + len("glad")',
        'gold = index([mood], "glad")',
        'let all = [mood]\n    all -= "glad"',
        '* [for word in [mood, "glad"]] [once] {word}',
        'gold = 1 if same(mood, "glad") else 0',
        'gold = 1 if "{mood}" == feeling() else 0',
    ],
)
def test_text_that_is_compared_or_measured_is_left_out(translated, code):
    tale = translated(
        'var mood = "sad"\nvar gold = 0\ndef same(a: text, b: text) = a == b\n'
        + 'procedure feeling -> text:\n    return "glad"\n' * ("feeling" in code)
        + f'story tale:\n    mood = "calm"\n    > Shown.\n    {code}\n'
    )
    assert tale.sources() == ["Shown."]
    assert 'main.wyld:1:12: "sad", at ' in tale.report


def test_a_title_a_name_or_a_row_that_is_compared_is_left_out(translated):
    tale = translated(
        """
        scene inn "The Inn"
        scene yard "The Yard"
        enum hue: red, blue
        table omens: d2 of text
            1: "A crow"
            2: "A hare"
        story tale:
            > {yard}
            if "{inn} {[red, blue]}" == roll(omens):
                pass
    """
    )
    assert tale.sources() == ["The Yard"]
    assert not tale.entry("red")
    assert not tale.entry(" and ")


def test_text_that_is_only_laid_out_or_tested_for_being_empty_stays_in(translated):
    tale = translated("""
        use tabletop
        var sign = "Inn"
        story tale:
            if sign != "" and len(sign) > 0 and len([sign]) == 1:
                | {padded(sign, 9)}|
    """).give({"Inn": "Auberge"})
    assert tale.opening() == ["Auberge  |"]


@pytest.mark.parametrize(("use", "is_in"), [("| {row}", True), ("gold += 1", False)])
def test_text_that_is_measured_to_break_it_into_rows_stays_in_if_they_are_only_shown(
    translated, use, is_in
):
    tale = translated(f"""
        var gold = 0
        def broken(line: text) = [line] if len(line) < 9 else ["", line]
        def rows = broken("Inn")
        story tale:
            for row in rows:
                {use}
    """)
    assert ("Inn" in tale.sources()) == is_in


def test_a_comparison_that_only_words_a_likeness_leaves_its_text_in(translated):
    tale = translated("""
        kind road:
            def sign = "North"
        road high
        road low
        story tale:
            > {low.sign}{", again" if low.sign == high.sign else ""}
    """)
    assert "North" in tale.sources()


def test_names_that_are_shown_can_be_translated(translated):
    tale = translated("""
        enum result: hit, near_miss
        kind item
        item old_boot
        scene unseen
        var gold = 5
        var pack "Pack": list of item = []
        procedure shoot -> result:
            return hit if d2 == 1 else near_miss
        story tale:
            pack += old_boot
            * [pay 2 gold] Shoot.
                let shot = shoot()
    """)
    assert not tale.entry("unseen")
    names = {"hit": "touché", "near miss": "raté", "old boot": "botte", "gold": "écus"}
    game = tale.give(names | {"gained {items}": "{items} en plus"}).load().start(0)
    assert game.events[0].text == "Pack: botte en plus"
    assert game.options[0].price == "2 écus"
    assert str(game.odds(0)) == "touché 50%, raté 50%"
    assert list(game.odds(0).chances) == ["hit", "near_miss"]
