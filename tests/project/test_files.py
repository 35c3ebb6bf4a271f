"""Files as people save them, and the folders and links that hold them."""

import codecs
import os
import unicodedata

import pytest

import wutherwyld
from wutherwyld.project.encodings import decode

STORY = """\
# Un café
var gold "Gold" = (1 +
    2)
story café "Le Café":
    > “Bonjour,” she says.
    > It costs £{gold}.

    |  a  b
    * Pay
        > Paid.
"""
SHOWN = "Le Café\n“Bonjour,” she says. It costs £3.\n a  b"

SAVED = {
    "a byte order mark": STORY.encode("utf-8-sig"),
    "two byte order marks": codecs.BOM_UTF8 + STORY.encode("utf-8-sig"),
    "CRLF": STORY.replace("\n", "\r\n").encode(),
    "CR": STORY.replace("\n", "\r").encode(),
    "CRLF twice over": STORY.replace("\n", "\r\r\n").encode(),
    "UTF-16": codecs.BOM_UTF16_LE + STORY.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16, big end first": codecs.BOM_UTF16_BE + STORY.encode("utf-16-be"),
    "UTF-32": STORY.encode("utf-32"),
    "Windows-1252": STORY.encode("cp1252"),
    "tabs": STORY.replace("    ", "\t").encode(),
    "one space": STORY.replace("    ", " ").encode(),
    "no-break spaces": STORY.replace("    ", "\xa0 \xa0 ", 3).encode(),
    "trailing spaces": STORY.replace("\n", " \t\n").encode(),
    "no last newline": STORY.rstrip().encode(),
    "a last line of spaces": (STORY + "\n      ").encode(),
    "an end-of-file mark": (STORY + "\x1a").encode(),
}


def refusal(path):
    with pytest.raises(wutherwyld.StoryError) as raised:
        wutherwyld.load(path)
    (found,) = raised.value.diagnostics
    return found


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_story(tmp_path, way):
    path = tmp_path / "Mon Récit.WYLD"
    path.write_bytes(SAVED[way])
    game = wutherwyld.load(path).start(0)
    assert game.text == SHOWN
    game.choose("Pay")
    assert game.text == "Paid."


@pytest.mark.parametrize(
    ("data", "code", "cause"),
    [
        (b"", "nothing-to-play", "empty"),
        (b"\xef\xbb\xbf \r\n# later\r\n", "nothing-to-play", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not-text", "not plain text"),
        (b"PK\x03\x04\x14\0\x06\0", "not-text", "not plain text"),
        (STORY.encode() + b"\0", "not-text", "damaged"),
        (b"{\\rtf1\\ansi story tale:\\\n\\f0 > Hi.}", "not-text", "word processor"),
        (STORY.encode("utf-16-le"), "not-text", "no byte order mark"),
        (STORY.encode("utf-16")[:-1], "not-text", "damaged"),
        (STORY.encode() + "# café".encode("cp1252"), "not-text", "damaged"),
    ],
    ids=range(9),
)
def test_a_file_that_is_no_story_gets_one_message(tmp_path, data, code, cause):
    (tmp_path / "story.wyld").write_bytes(data)
    found = refusal(tmp_path / "story.wyld")
    assert (found.code, cause in found.message) == (code, True)


def test_a_missing_file_is_offered_the_one_that_is_there(write, monkeypatch):
    monkeypatch.chdir(write(STORY, "five.wyld").parent)
    write(STORY, "six.wyld.txt")
    assert refusal("five").hint == "Did you mean `five.wyld`?"
    assert "saved as six.wyld.txt" in refusal("six.wyld").hint


def test_a_file_that_may_not_be_read(write, monkeypatch):
    path = write(STORY)

    def denied(*_, **__):  # permissions do not stop the superuser
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(type(path), "open", denied)
    assert refusal(path).message == "This cannot be read: permission denied."


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "story.wyld")
    assert refusal(tmp_path / "story.wyld").code == "unreadable"


def test_a_folder_with_no_stories(cli, write, tmp_path):
    write("Ideas.", "notes.txt")
    result = cli("lint", tmp_path)
    assert (result.exit_code, result.stdout.count("no .wyld files")) == (1, 1)


@pytest.mark.parametrize(
    ("link", "target", "cause"),
    [("me.wyld", "me.wyld", "symbolic links"), ("x.wyld", "gone", "no such file")],
)
def test_a_bad_link_gets_one_message(write, link, target, cause):
    folder = write(STORY, "tale/main.wyld").parent
    os.symlink(target, folder / link)
    found = refusal(folder)
    assert (found.code, cause in found.message) == ("unreadable", True)


def test_a_folder_that_links_lead_round_to_is_read_once(write):
    inner = write("scene glade", "tale/deep/glade.wyld").parent
    os.symlink(".", inner / "again")
    os.symlink("..", inner / "top")
    main = write("story tale:\n    > {every(scene)}", "tale/main.wyld")
    assert wutherwyld.load(main).start(0).text == "glade"


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe", "# \ufffd".encode()])
def test_a_file_with_nothing_in_it_is_no_fault(write, data, capfd):
    main = write(STORY, "tale/main.wyld")
    (main.parent / "later.wyld").write_bytes(data)
    assert wutherwyld.load(main).start(0).text == SHOWN
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "way", ["a byte order mark", "UTF-16, big end first", "Windows-1252", "UTF-32", "tabs"]
)
def test_a_source_knows_how_it_was_saved(way):
    source, warnings = decode(SAVED[way], "story.wyld")
    assert ("\ufeff" * source.has_bom + source.text).encode(source.encoding) == SAVED[way]
    assert [warning.code for warning in warnings] == ["encoding"] * (way == "Windows-1252")


def test_one_bad_link_does_not_hide_the_other_stories_in_a_folder(cli, write, tmp_path):
    write("story tale:\n    play cellar")
    os.symlink("nowhere", tmp_path / "gone.wyld")
    output = cli("lint", tmp_path).stdout
    assert "[unreadable]" in output
    assert "[unknown-name]" in output


def test_what_belongs_to_a_story(write):
    main = write("story tale:\n    > {every(scene)}", "Ma Forêt/Main.wyld")
    inner = write("scene second", "Ma Forêt/part two/a.wyld")
    write("scene first", "Ma Forêt/b.wyld")
    os.symlink(write("scene linked", "elsewhere.wyld"), main.parent / "z.wyld")
    os.symlink("part two", main.parent / "same")
    for stranger in (
        ".#b.wyld",
        "~$b.wyld",
        "b.wyld~",
        ".git/c.wyld",
        "other/main.wyld",
        "other/d.wyld",
    ):
        write("not a story", f"Ma Forêt/{stranger}")
    for name in (main, main.parent, inner):
        assert wutherwyld.load(name).start(0).text == "first, second and linked"


def test_use_goes_from_the_file_that_says_it(write):
    write("def toll = 2", "common/rules/main.wyld")
    write('use "../../common/rules"', "tale/deep/uses.wyld")
    main = write("story tale:\n    > {toll}", "tale/main.wyld")
    assert wutherwyld.load(main).start(0).text == "2"


def test_use_opens_nothing_but_a_story(write):
    write("Dear diary", "diary.txt")
    found = refusal(write('use "diary.txt"'))
    assert (found.code, "Dear" in str(found)) == ("no-story", False)


@pytest.mark.parametrize(("written", "stored"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_accents_in_a_path_match_however_they_are_spelt(write, tmp_path, written, stored):
    def put(text, name):
        return write(unicodedata.normalize(written, text), unicodedata.normalize(stored, name))

    put('<svg xmlns="http://www.w3.org/2000/svg"/>', "forêt/été/café.svg")
    put("def toll = 2", "règles.wyld")
    put("scene last", "forêt/é.wyld")
    put("scene first", "forêt/f.wyld")
    story = 'story s:\n    picture "été/café.svg", ""\n    > {toll}: {every(scene)}'
    put(f'use "../règles"\n{story}', "forêt/main.wyld")
    for _ in ("from the source", "from the cache"):
        game = wutherwyld.load(tmp_path / unicodedata.normalize(written, "forêt")).start(0)
        assert game.events[-1].text == "2: first and last"


@pytest.mark.parametrize(
    "copy",
    [
        "inn - Copy.wyld",
        "inn copy 2.wyld",
        "inn (1).wyld",
        "Copy of Inn.wyld",
        "inn (Ada's conflicted copy).wyld",
        "old/inn.wyld",
    ],
)
def test_a_stray_copy_gets_one_message(write, copy):
    inn = "scene inn:\n    > Warm.\nvar ale = 1\nscene cellar\n"
    write(inn, "tale/inn.wyld")
    path = write(f"{inn}scene attic", f"tale/{copy}")
    found = refusal(write("story tale:\n    play inn\n    play attic", "tale/main.wyld"))
    assert (found.file, "looks like a copy of" in found.message) == (str(path), True)


def test_a_file_that_repeats_one_name_is_no_copy(write):
    write("scene inn\nscene cellar", "tale/inn.wyld")
    write("scene yard\nscene cellar", "tale/inn_yard.wyld")
    assert "already declared" in refusal(write("story tale", "tale/main.wyld")).message


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        *((f"one{each}two", "one two") for each in "\x0b\x0c\x85\u2028\u2029"),
        ("one \x0b\x0b two", "one two"),
        ("*one*\x0b{1 + 1}", "one 2"),
        *((f"on{each}e", "one") for each in "\x01\x07\x1f\x7f\x9d\ufeff"),
        ("one\x1etwo", "one\u2011two"),
        ("mi\u200cxāham", "mi\u200cxāham"),
    ],
)
def test_invisible_characters_do_not_garble_text(start, written, shown):
    game = start(f'story s "{written}":\n    > {written}\n    | {written}\n    * {written}')
    assert [each.text for each in game.events] + [game.options[0].label] == [shown] * 4
