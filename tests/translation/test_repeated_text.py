"""A text that is twice in a scene has two entries. Files from before that keep all they had.

`released/translations/fr.po` was written by the `translate` of release 0.1.0. Never update it.
"""

import shutil
from pathlib import Path

import polib
import pytest

import wutherwyld

STORY = """
    story tale:
        ? Agreed?
        * Right.
        ? Which way?
        * Right.
"""


def labels(story):
    game, found = story.start(0), []
    while not game.over:
        found.append(game.options[0].label)
        game.choose(0)
    return found


@pytest.fixture
def tale(translated):
    tale = translated(STORY)
    file = tale.entries()
    file.find("Right.", msgctxt="tale: Agreed?").msgstr = "D'accord."
    file.find("Right.", msgctxt="tale: Which way?").msgstr = "À droite."
    file.save()
    return tale


BOTH = ["D'accord.", "À droite."]
AGREED = "    ? Agreed?\n    * Right.\n"


@pytest.mark.parametrize(
    ("edits", "shown"),
    [
        ([], BOTH),
        ([("Agreed?", "Is that so?")], BOTH),
        ([("story tale", "story yarn")], BOTH),
        ([(AGREED, "")], BOTH[1:]),
        ([(AGREED, ""), ("* Right.\n", f"* Right.\n{AGREED}")], BOTH[::-1]),
        ([(AGREED, f"    ? Which hand?\n    * Right.\n{AGREED}")], ["Right.", *BOTH]),
    ],
)
def test_each_keeps_its_own_translation_through_edits(tale, edits, shown):
    for edit in edits:
        tale.edit(*edit)
    assert labels(tale.load()) == shown
    tale.update()
    assert labels(tale.load()) == shown


def test_they_are_fuzzy_if_it_is_not_plain_which_is_which(tale):
    tale.edit("Agreed?", "Agreed, then?")
    tale.edit("Which way?", "Which way now?")
    assert labels(tale.load()) == ["Right.", "Right."]
    tale.update()
    assert [entry.msgstr for entry in tale.entries().fuzzy_entries()] == BOTH


def test_prose_fields_and_menus_with_no_question_are_told_apart_but_not_rows(translated):
    tale = translated("""
        table omens: d2 of text
            1: "Nothing"
            2: "Nothing"
        scene lamp "Light":
            def weight = "Light"
        story tale:
            > He holds out {1} hand.
            * Right.
                > Good.
            > The road forks.
            * Right.
            * Left.
                > Good.
    """)
    found = {(entry.msgctxt, entry.msgid) for entry in tale.entries()}
    assert found >= {
        ("omens", "Nothing"),
        ("lamp: title", "Light"),
        ("lamp: weight", "Light"),
        ("tale: He holds out … hand.", "Right."),
        ("tale: The road forks.", "Right."),
        ("tale: Right.", "Good."),
        ("tale: Left.", "Good."),
        ("tale", "Left."),
    }


def test_a_released_file_plays_as_it_did_and_is_updated_with_no_loss(cli, tmp_path):
    def work():
        return {
            (e.msgid, e.msgstr, *e.msgstr_plural.values(), e.tcomment, e.fuzzy, bool(e.obsolete))
            for e in polib.pofile(str(folder / "translations" / "fr.po"))
            if e.msgstr or any(e.msgstr_plural.values())
        }

    def played():
        game = wutherwyld.load(folder, language="fr").start(0)
        shown = []
        while not game.over:
            shown += [each.text for each in game.events] + [each.label for each in game.options]
            game.choose(0)
        return [*shown, *(each.text for each in game.events)]

    folder = shutil.copytree(Path(__file__).parent / "released", tmp_path / "tale")
    before = work()
    shown = [
        "La Fourche",
        "Vous avez 2 écus et une cape rouge.",
        *["D’accord ?", "Bien.", "Non.", "Or +1, soit 3"],
        *["Par où ?", "Bien.", "À gauche.", "Léger: Léger."],
        "The road is very long.",
    ]
    assert (played(), len(before)) == (shown, 16)
    assert cli("translate", folder, "fr").exit_code == 0
    assert (played(), work()) == (shown, before)
    text = (folder / "translations" / "fr.po").read_text(encoding="utf-8")
    assert text.count('msgid "Right."\nmsgstr "Bien."') == 2
