"""Saves follow a story that is moved, and every released layout of their folder opens."""

import os
import shutil
from pathlib import Path
from zlib import crc32

import pytest

FOLDERS = Path(__file__).parent / "folders"


def moved(story, to):
    to.parent.mkdir(exist_ok=True)
    return story.rename(to)


@pytest.mark.parametrize("to", ["brook.wyld", "elsewhere/ford.wyld", "elsewhere/brook.wyld"])
def test_saves_and_endings_follow_a_story_there_and_back(journey, ford, tmp_path, to):
    journey("dive", "undo", "1", "save keep")
    story = moved(ford, tmp_path / to)
    player = journey("", "restore keep", "2", story=story)
    assert "Restored" in player.replies[2]
    assert "2 of 2" in player.reply
    moved(story, ford)
    assert "2 of 2\n  * Drowned\n  * Home Again\n" in journey("restore keep", "2").reply


def test_a_copy_does_not_take_the_originals_saves(sit, ford, write):
    sit("save keep")
    assert "no saves yet" in sit("saves", story=write(ford.read_text(), "a/ford.wyld")).reply
    assert "keep" in sit("saves").reply


@pytest.mark.parametrize("other", ['story ford "The Ford":\n    * Swim', "story s:\n    * Swim"])
def test_another_story_does_not_take_the_saves_of_one_that_is_gone(sit, ford, write, other):
    sit("1", "save keep")
    ford.unlink()
    assert "no saves yet" in sit("saves", story=write(other, "brook.wyld")).reply


def test_an_add_on_does_not_take_another_add_ons_saves(sit, write):
    first = write('use "ford.wyld"\nvar hats = 1', "hats.wyld")
    sit("save keep", story=first)
    first.unlink()
    assert "no saves yet" in sit("saves", story=write('use "ford.wyld"', "boots.wyld")).reply


@pytest.fixture(params=["release_0_1", "journeys_1"])
def old_story(request, write, saves_home):
    """A story with an old folder: two journeys, a save called `keep`, and one ending found."""
    story = write((FOLDERS / "trip.wyld").read_text(), "trip.wyld")
    name = f"trip-{crc32(os.fsencode(story.resolve())):08x}"
    shutil.copytree(FOLDERS / request.param, saves_home / name)
    return story


def test_an_old_folder_opens_whole(journey, old_story, tmp_path):
    assert journey(story=old_story).status == "Step 1"
    assert journey("", "on", story=old_story).status == "Step 2"
    assert journey("restore autosave", story=old_story).status == "Step 2"
    player = journey("", "restore previous", "record", "transcript t", "stop", story=old_story)
    assert player.replies[3].count('choose "On."') == 3
    assert (tmp_path / "t.md").read_text(encoding="utf-8").count("You walk") == 3
    assert "Endings found: 1 of 1\n  * Home\n" in player.reply
    listed = journey("saves", story=old_story).reply
    assert [row.split()[0] for row in listed.splitlines() if "Step" in row] == [
        "keep", "#3", "#2", "#1",
    ]  # fmt: skip


def test_an_old_folder_follows_a_story_that_was_renamed_before_the_upgrade(sit, old_story):
    story = moved(old_story, old_story.with_name("walk.wyld"))
    assert sit("restore keep", story=story).status == "Step 2"


def test_moves_that_an_edit_has_broken_are_kept_until_they_fit_again(journey, old_story, edit):
    edit("n += 1", "n += 2", old_story)()
    journey("", "on", story=old_story)
    edit("n += 2", "n += 1", old_story)()
    assert 'choose "On."' in journey("3", "record", story=old_story).reply


def test_an_old_journey_has_undo_with_any_line_ends(journey, old_story, saves_home):
    for path in saves_home.rglob("*.toml"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert journey("", "undo", story=old_story).status == "Step 0"


def test_one_file_under_two_spellings_has_one_folder(sit, ford, saves_home):
    """A second name for the file stands in for a disk that ignores letter case."""
    sit("save keep")
    (other := ford.with_name("Ford too.wyld")).hardlink_to(ford)
    assert "keep" in sit("saves", story=other).reply


@pytest.mark.parametrize("is_there", [False, True])
def test_a_tilde_is_the_home_folder_unless_a_folder_has_that_name(
    cli, ford, tmp_path, monkeypatch, is_there
):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "me"))
    monkeypatch.setenv("WUTHERWYLD_HOME", "~/games")
    monkeypatch.chdir(tmp_path)
    if is_there:
        Path("~/games").mkdir(parents=True)
    cli("play", ford, input="save keep\n")
    [save] = tmp_path.glob("*/games/*/saves/keep.*")
    assert save.relative_to(tmp_path).parts[0] == ("~" if is_there else "me")
