"""Updating a .po file loses nothing, and it is read however a translator's tool saved it."""

import unicodedata

import pytest

import wutherwyld

ROAD, INN = "The road is long and the café is shut.", "The inn is warm."
FRENCH = {ROAD: "La route est longue et le café est fermé.", INN: "L'auberge est chauffée."}
STORY = f"""
    story tale:
        > {ROAD}
        play inn
    scene inn:
        > {INN}
"""


@pytest.fixture
def tale(translated):
    return translated(STORY).give(FRENCH)


def test_it_says_how_much_is_left_and_a_second_run_changes_nothing(tale):
    assert "fr.po: 2 of 31 messages translated.\nLeft: 29 untranslated and 0 fuzzy" in tale.update()
    before = tale.path.read_bytes()
    tale.update()
    assert tale.path.read_bytes() == before


def test_an_edited_source_is_fuzzy_until_the_edit_is_taken_back(tale):
    tale.edit("is long", "is very long")
    edited = ROAD.replace("is long", "is very long")
    assert "1 fuzzy" in tale.update()
    entry = tale.entry(edited)
    assert (entry.fuzzy, entry.msgstr, entry.previous_msgid) == (True, FRENCH[ROAD], ROAD)
    assert tale.opening() == [edited, FRENCH[INN]]
    tale.edit("is very long", "is long")
    tale.update()
    assert tale.opening() == [*FRENCH.values()]


def test_a_renamed_scene_and_reflowed_prose_keep_their_translations(tale):
    tale.edit("play inn\nscene inn", "play pub\nscene pub")
    tale.edit("long and", "long\n    > and")
    assert tale.opening() == [*FRENCH.values()]
    tale.update()
    assert (tale.entry(INN).msgctxt, tale.entry(INN).fuzzy) == ("pub", False)
    assert tale.entries().obsolete_entries() == []


def test_removed_text_comments_flags_and_headers_are_kept(tale):
    file = tale.entries()
    file.header, file.metadata["X-Generator"] = "Traduit par Zoé.", "Poedit 3.4"
    file.find(INN).tcomment, file.find(ROAD).flags = "À revoir.", ["max-length:80"]
    file.save()
    tale.edit(f"> {INN}", "pass")
    tale.update()
    tale.update()
    assert tale.entry(INN).obsolete
    tale.edit("pass", f"> {INN}")
    tale.update()
    file = tale.entries()
    assert (file.header, file.metadata["X-Generator"]) == ("Traduit par Zoé.", "Poedit 3.4")
    assert (file.find(INN).tcomment, file.find(ROAD).flags) == ("À revoir.", ["max-length:80"])
    assert tale.opening() == [*FRENCH.values()]


def test_comments_after_the_last_entry_are_kept(tale):
    last = '\n# Ask about the inn.\n#msgstr "Le gîte est chaud."\n'
    before = tale.path.read_text(encoding="utf-8") + last
    tale.path.write_text(before, encoding="utf-8")
    tale.update()
    assert tale.path.read_text(encoding="utf-8") == before


def test_a_translation_is_kept_whether_or_not_it_is_numbered_as_a_plural(translated):
    tale = translated(STORY, sentences=["Show {count} older journey"]).give(FRENCH)
    text = tale.path.read_text(encoding="utf-8").replace("msgstr \"L'", "msgstr[0] \"L'")
    text = text[: text.index('msgstr[0] ""')] + 'msgstr "Voir {count} voyage"\n'
    tale.path.write_text(text, encoding="utf-8")
    assert tale.opening() == [*FRENCH.values()]
    assert "One of its plural forms is missing." in tale.update()
    assert tale.entry(INN).msgstr == FRENCH[INN]
    assert tale.entry("Show {count} older journey").msgstr_plural[0] == "Voir {count} voyage"


def test_play_and_publish_say_why_they_show_the_source(tale, tmp_path):
    def outputs():
        commands = (["play"], ["publish", "-o", tmp_path / "page.html"])
        return [tale.cli(*each, tale.main, "--language", "fr").output for each in commands]

    assert not any("fr.po" in output for output in outputs())
    tale.give({INN: "L'auberge est {chaude}."})
    assert all("Nothing is called `chaude`" in output for output in outputs())
    tale.path.write_text("")
    assert all("Nothing in this file is translated" in output for output in outputs())


def test_a_second_translation_is_reported_and_then_kept_as_a_comment(tale):
    with tale.path.open("a", encoding="utf-8") as file:
        file.write(f'\nmsgctxt "inn"\nmsgid "{INN}"\nmsgstr "Autre."\n')
    assert "translated already" in tale.lint()[0]
    tale.update()
    assert (tale.entry(INN).msgstr, tale.entry(INN).tcomment) == (FRENCH[INN], "Also: Autre.")


SAVED = {
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Latin-9": lambda text: text.replace("UTF-8", "ISO-8859-15").encode("iso-8859-15"),
    "Mac Roman": lambda text: text.replace("UTF-8", "MACINTOSH").encode("mac-roman"),
    "UTF-8 under another name": lambda text: text.replace("UTF-8", "CHARSET").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "hard spaces": lambda text: text.replace("The inn", "The\u00a0inn").encode(),
    "wrapped": lambda text: text.replace(" est ", ' "\n"est ').encode(),
    "no header": lambda text: text[text.index("#: ") :].rstrip().encode(),
    "other comments": lambda text: (
        f'{text}\n#x\n#~| msgid "a"\n#~ msgid "b"\n#~ msgstr "c"'.encode()
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_is_read_however_it_was_saved(tale, how):
    tale.path.write_bytes(SAVED[how](tale.path.read_text(encoding="utf-8")))
    assert (tale.opening(), tale.lint()) == ([*FRENCH.values()], [])
    assert "2 of 31" in tale.update()
    assert tale.opening() == [*FRENCH.values()]
    assert (b"\r\n" in tale.path.read_bytes()) == ("CRLF" in how)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('chauffée."', "chauffée."),
        ("chauffée", '"chauffée"'),
        ("chauffée", r"chauff\303\251e"),
        ("msgstr \"L'", "<<<<<<< HEAD\nmsgstr \"L'"),
        ("msgstr \"L'", "msgid \"L'"),
        ("plural=", "plural=n / 0 + "),
        ("plural=", "plural=__import__ + "),
    ],
)
def test_a_damaged_file_is_refused_at_its_line_and_left_alone(tale, old, new):
    text = tale.path.read_text(encoding="utf-8")
    tale.path.write_text(damaged := text.replace(old, new), encoding="utf-8")
    with pytest.raises(wutherwyld.StoryError) as refused:
        tale.load()
    (error,) = refused.value.diagnostics
    assert (error.code, error.line) == ("bad-po-file", text[: text.index(old)].count("\n") + 1)
    assert tale.cli("translate", tale.main, "fr").exit_code == 1
    assert tale.path.read_text(encoding="utf-8") == damaged
    assert wutherwyld.load(tale.main).start(0).events[0].text == ROAD


def test_a_language_is_found_however_its_code_is_spelt(tale):
    tale.path.rename(tale.path.with_name("fr_ca.po"))
    story = wutherwyld.load(tale.main, language="FR-ca")
    assert (story.start(0).events[0].text, story.title_page.language) == (FRENCH[ROAD], "fr-CA")
    assert wutherwyld.load(tale.main, language="en").start(0).events[0].text == ROAD
    with pytest.raises(wutherwyld.ChoiceError, match="Its languages are: en, fr-CA"):
        wutherwyld.load(tale.main, language="de")
    for wrong in ("french", "../fr", "", 3):
        with pytest.raises(wutherwyld.ChoiceError, match="not a language's code"):
            wutherwyld.load(tale.main, language=wrong)


def test_the_cache_follows_the_file(tale):
    assert tale.opening()[1] == FRENCH[INN]
    assert tale.give({INN: "Il fait bon."}).opening()[1] == "Il fait bon."
    assert wutherwyld.load(tale.main).start(0).events[1].text == INN
    tale.path.unlink()
    with pytest.raises(wutherwyld.ChoiceError, match="no translation into fr"):
        tale.load()


def test_a_story_in_another_language_has_the_interface_in_it(translated):
    story = 'use tabletop\nstory conte:\n    language: "fr"\n    > Il pleut {[1, 2]}.\n'
    conte = translated(story, sentences=["The End"])
    assert all(entry.msgctxt.startswith(("(", "tabletop.")) for entry in conte.entries())
    conte.path.rename(aside := conte.path.with_suffix(".old"))
    assert "The End" in conte.cli("play", conte.main).output
    aside.rename(conte.path)
    shown = conte.give({"The End": "Fin", " and ": " et "}).cli("play", conte.main).output
    assert "Il pleut 1 et 2." in shown
    assert "== Fin ==" in shown


def test_a_page_is_named_for_its_language_and_has_its_direction(translated, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tale = translated(STORY, "he", ["This game needs JavaScript."])
    tale.give({"This game needs JavaScript.": "<שלום>"}).cli("publish", "tale", "--language", "he")
    page = (tmp_path / "tale.he.html").read_text(encoding="utf-8")
    assert '<html lang="he" dir="rtl">' in page
    assert "<noscript>&lt;שלום&gt;</noscript>" in page


@pytest.mark.parametrize(
    ("language", "encoding", "words"),
    [
        ("ru", "windows-1251", "В трактире тепло."),
        ("pl", "windows-1250", "W gospodzie ciepło."),
        ("ja", "cp932", "宿は暖かい。"),
        ("fr", "windows-1252", FRENCH[INN]),
    ],
)
def test_a_file_is_not_rewritten_until_its_encoding_is_known(translated, language, encoding, words):
    tale = translated(f"story tale:\n    > {INN}\n", language).give({INN: words})
    tale.path.write_bytes(saved := tale.path.read_text(encoding="utf-8").encode(encoding))
    refused = tale.cli("translate", tale.main, language)
    assert (refused.exit_code, tale.path.read_bytes()) == (1, saved)
    assert "That is a guess" in refused.output
    assert tale.opening() == [words]
    tale.path.write_bytes(saved.replace(b"UTF-8", encoding.upper().encode()))
    tale.update()
    assert words in tale.path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("sr@latin.po", "sr-Latn"),
        ("sr@latin.po", "sr@latin"),
        ("sr_RS.UTF-8@latin.po", "sr-Latn"),
        ("b+sr+Latn.po", "sr-Latn"),
        ("ca@valencia.po", "ca-valencia"),
        ("fr_FR.po", "fr"),
        ("FR.PO", "fr-CA"),
        ("de_DE@euro.po", "de-DE"),
        ("pt-rBR.po", "pt-BR"),
        ("zh_TW.po", "zh-Hant"),
        ("tale-fr_CA.po", "fr-CA"),
        ("Tale.fr.po", "fr"),
        ("messages.fr.po", "fr"),
        ("fr/LC_MESSAGES/messages.po", "fr"),
    ],
)
def test_a_file_is_found_as_tools_name_it(tale, name, language):
    data, path = tale.path.read_bytes(), tale.path.parent / name
    tale.path.unlink()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    assert wutherwyld.load(tale.main, language=language).start(0).events[0].text == FRENCH[ROAD]
    assert tale.lint() == []


@pytest.mark.parametrize(("name", "language"), [("sr.po", "sr-Latn"), ("zh_TW.po", "zh")])
def test_a_file_in_another_script_is_not_taken(tale, name, language):
    tale.path.rename(tale.path.with_name(name))
    with pytest.raises(wutherwyld.ChoiceError, match="no translation"):
        wutherwyld.load(tale.main, language=language)


def test_lone_stories_find_only_their_own_files(write):
    main, entry = (
        write("story s:\n    > Hi.\n", "inn.wyld"),
        'msgctxt "s"\nmsgid "Hi."\nmsgstr "Ho."',
    )
    for name in ("inn.sr@latin.po", "Inn-de.po", "inn_old.fr.po", "inner.es.po", "inn.v2.it.po"):
        write(entry, f"translations/{name}")
    with pytest.raises(wutherwyld.ChoiceError, match=r"are: en, de, sr-Latn\."):
        wutherwyld.load(main, language="fr")


@pytest.mark.parametrize(
    ("name", "why"), [("French.po", "gives no language"), ("tale.fr.po", "the same language")]
)
def test_lint_names_a_file_that_is_not_used(tale, name, why):
    tale.path.with_name(name).write_bytes(tale.path.read_bytes())
    (found,) = tale.lint()
    assert why in found


def test_many_edited_paragraphs_each_find_their_own_translation(translated):
    lines = [f"The {n}th milestone on the road is grey, and is marked {n * 7}." for n in range(400)]
    tale = translated("story tale:\n" + "".join(f"    ! {line}\n    pass\n" for line in lines))
    tale.give({line: str(n) for n, line in enumerate(lines)}).edit("is grey", "is mossy")
    tale.update()
    assert [entry.msgstr for entry in tale.entries().fuzzy_entries()] == [*map(str, range(400))]
