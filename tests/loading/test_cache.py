"""The cache of compiled stories never changes a result."""

import os
import shutil

import pytest

import wutherwyld
from wutherwyld import StoryError
from wutherwyld.loading import cache, from_source

MAIN = (
    'use "../base"\nstory s:\n    > {word} {len(every(thing))}\n    picture "a.svg", "A"\n    * On.'
)


@pytest.fixture
def folder(write):
    write('def word = "one"', "base.wyld")
    write("<svg/>", "tale/a.svg")
    return write(MAIN, "tale/main.wyld").parent


@pytest.fixture
def builds(monkeypatch):
    """Each story that has been built from its source."""
    built, build = [], from_source.build_story
    monkeypatch.setattr(
        from_source, "build_story", lambda *home: built.append(home) or build(*home)
    )
    return built


def text(folder):
    return wutherwyld.load(folder).start(0).text


def entries():
    return sorted(cache.folder().glob("*"))


def test_the_second_load_builds_nothing_whatever_the_times_say(folder, builds, saves_home):
    assert text(folder) == "one 1\nA"
    os.utime(folder / "main.wyld", (0, 0))
    assert (text(folder), len(builds)) == ("one 1\nA", 1)
    assert entries()[0].is_relative_to(saves_home)


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(folder):
    text(folder)
    base = folder.parent / "base.wyld"
    before = base.stat()
    base.write_text(base.read_text("utf-8").replace("one", "two"), "utf-8")
    os.utime(base, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert text(folder).startswith("two")


def test_a_file_that_comes_or_goes_is_seen(folder, write):
    text(folder)
    extra = write("thing stone", "tale/more/extra.wyld")
    assert text(folder).startswith("one 2")
    extra.unlink()
    assert text(folder).startswith("one 1")


def test_a_use_that_now_leads_elsewhere_is_seen(folder, write):
    text(folder)
    write('def word = "folder"', "base/main.wyld")
    assert text(folder).startswith("folder")


@pytest.mark.parametrize(("gone", "code"), [("tale/a.svg", "bad-media"), ("base.wyld", "no-story")])
def test_what_is_missing_is_reported(folder, gone, code):
    text(folder)
    (folder.parent / gone).unlink()
    with pytest.raises(StoryError) as raised:
        text(folder)
    assert raised.value.diagnostics[0].code == code


def test_a_change_to_the_package_is_seen(folder, builds, monkeypatch):
    text(folder)
    monkeypatch.setattr(cache, "_package_digest", lambda: b"another version")
    text(folder)
    assert len(builds) == 2


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b'"one"', b'"two"')],
)
def test_a_damaged_entry_is_made_again_in_silence(folder, builds, capsys, damage):
    text(folder)
    (entry,) = entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [text(folder), text(folder), len(builds)] == ["one 1\nA", "one 1\nA", 2]
    assert capsys.readouterr() == ("", "")


def test_another_storys_entry_does_not_pass_for_this_ones(folder, write):
    other = write("story t:\n    > Other.", "other.wyld")
    text(folder)
    (ours,) = entries()
    text(other)
    (theirs,) = set(entries()) - {ours}
    shutil.copy(theirs, ours)
    assert text(folder) == "one 1\nA"


def test_a_cache_that_cannot_be_written_changes_nothing(folder, saves_home, capsys):
    saves_home.write_text("A file is in the way.", "utf-8")
    assert text(folder) == text(folder) == "one 1\nA"
    assert capsys.readouterr() == ("", "")


def test_old_entries_go(write, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_ENTRIES", 3)
    for number in range(5):
        text(write("story s", f"story{number}.wyld"))
    assert len(entries()) == 3


def test_places_and_warnings_are_as_they_would_be_from_this_folder(write, monkeypatch, builds):
    path = write("")
    path.write_bytes("story s:\n    > Café {1 / 0}".encode("cp1252"))
    wutherwyld.load(path)
    monkeypatch.chdir(path.parent)
    story = wutherwyld.load(path)
    with pytest.raises(wutherwyld.PlayError, match=r"^story\.wyld:2:13: "):
        story.start(0)
    assert [(found.file, found.code) for found in story.warnings] == [("story.wyld", "encoding")]
    assert len(builds) == 1


def test_an_expression_is_read_against_the_story_that_was_loaded(folder):
    text(folder)
    game = wutherwyld.load(folder).start(0)
    shutil.rmtree(folder)
    (folder.parent / "base.wyld").write_text('var first = 1\ndef word = "edited"', "utf-8")
    assert game.value("word") == "one"
