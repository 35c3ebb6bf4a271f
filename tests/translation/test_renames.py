"""Translations outlive a rename, whether it is made by hand or by the language server."""

import re

import pytest

from wutherwyld.authoring.lsp.edits import Refusal
from wutherwyld.authoring.lsp.rename import rename
from wutherwyld.authoring.lsp.workspace import Workspace

STORY = """
    var gold = 3
    var count = 2
    enum hue: red
    kind beast:
        var fed = 1
    beast hare
    thing cart:
        var fed = 7
    def twice(amount: int) = amount * 2
    scene inn:
        let purse = gold
        > Left: {gold}. A long line of text, so that it is wrapped in the file: {purse}.
        ! Plain.
        ! {hare.fed} and {cart.fed}, {red}, {twice(amount = 1)}.
    story tale:
        play inn
        ! Plain.
"""
FRENCH = {
    "Left: {gold}. A long line of text, so that it is wrapped in the file: {purse}.": (
        "Une longue ligne, pour qu'elle soit coupée dans le fichier, gold : {purse}, {gold}."
    ),
    "Plain.": 'Simple {count} {"gold" if gold > hare.fed else ""} {len([1])}.',
    "{hare.fed} and {cart.fed}, {red}, {twice(amount = 1)}.": (
        "{cart.fed} et {hare.fed}, {red}, {twice(amount = 1)}."
    ),
    "red": "rouge",
}
SHOWN = [
    "Une longue ligne, pour qu'elle soit coupée dans le fichier, gold : 3, 3.",
    "Simple 2 gold 1.",
    "7 et 1, rouge, 2.",
    "Simple 2 gold 1.",
]


@pytest.fixture
def tale(translated):
    return translated(STORY).give(FRENCH)


def rename_in_editor(main, old, new, *also_open):
    workspace, text = Workspace(), main.read_text(encoding="utf-8")
    for path in (main, *also_open):
        workspace.edit(path, path.read_text(encoding="utf-8"))
    edits = rename(workspace, workspace.document(main), re.search(rf"\b{old}\b", text).start(), new)
    for source in {edit.span.source for edit in edits}:
        text = source.text
        for span, words in sorted(edits, key=lambda edit: -edit.span.start):
            text = text[: span.start] + words + text[span.end :] if span.source is source else text
        with open(source.path, "w", encoding="utf-8") as file:
            file.write(text)


def keys(tale):
    return [(e.msgctxt, e.msgid, e.msgstr, e.fuzzy, e.obsolete) for e in tale.entries()]


@pytest.mark.parametrize(
    "old", ["gold", "count", "red", "fed", "hare", "twice", "amount", "purse", "inn"]
)
def test_the_language_server_brings_the_file_up_to_date(tale, old):
    rename_in_editor(tale.main, old, "other")
    assert (tale.opening(), tale.lint()) == (SHOWN, [])
    renamed = keys(tale)
    tale.update()
    assert keys(tale) == renamed


def test_it_edits_an_open_story_that_uses_this_one(tale, write):
    main = write('use "../tale"\namend inn:\n    > Now {gold}.\n', "more/main.wyld")
    path = write('msgctxt "inn"\nmsgid "Now {gold}."\nmsgstr "{gold} !"', "more/translations/fr.po")
    rename_in_editor(tale.main, "gold", "coins", main)
    assert path.read_text(encoding="utf-8").endswith('"Now {coins}."\nmsgstr "{coins} !"')


@pytest.mark.parametrize(
    ("encoding", "more", "new", "why"),
    [
        ("windows-1252", "", "coins", "in UTF-8 first"),
        ("utf-8", "<<<<<<<\n", "coins", "Mend this first"),
        ("utf-8", "", "len", "clash with a name in the translation"),
    ],
)
def test_it_refuses_a_rename_that_would_spoil_the_file(tale, encoding, more, new, why):
    tale.path.write_bytes((tale.path.read_text(encoding="utf-8") + more).encode(encoding))
    with pytest.raises(Refusal, match=why):
        rename_in_editor(tale.main, "gold", new)


def test_renamed_lines_are_followed_in_play_and_by_translate(tale):
    for old, new in {"gold": "coins", "count": "tally", "red": "ruby", "hare": "puss"}.items():
        tale.edit(old, new)
    tale.edit("var fed = 1", "var full = 1")
    tale.edit("puss.fed", "puss.full")
    lines = ["gold to money", "money to coins", "count to tally", "red to ruby", "hare to puss"]
    lines.append("beast.fed to beast.full")
    tale.edit("story tale", "".join(f"renamed {line}\n" for line in lines) + "story tale")
    assert (tale.opening(), tale.lint()) == (SHOWN, [])
    assert "0 fuzzy" in tale.update()
    assert tale.opening() == SHOWN
    assert tale.entries().obsolete_entries() == []
    assert tale.entry("Plain.").msgstr.startswith('Simple {tally} {"gold" if coins > puss.full')


def test_another_name_in_the_same_place_is_an_edit(tale):
    tale.edit("Left: {gold}", "Left: {count}")
    tale.edit("story tale", "renamed old to gold\nstory tale")
    assert tale.opening()[0].startswith("Left: 2")
    assert "1 fuzzy" in tale.update()


def test_scenes_that_are_renamed_together_keep_their_own_words(translated):
    tale = translated("scene a:\n    ! Right.\nscene b:\n    ! Right.\nstory s:\n    play a\n")
    file = tale.entries()
    file.find("Right.", msgctxt="a").msgstr = "Bien."
    file.find("Right.", msgctxt="b").msgstr = "À droite."
    file.save()
    for old, new in (
        ("scene a", "renamed a to c\nscene c"),
        ("scene b", "scene d"),
        ("y a", "y c"),
    ):
        tale.edit(old, new)
    assert tale.opening() == ["Bien."]
