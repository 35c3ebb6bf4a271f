import errno
import json
import os
import re

import pytest

from wutherwyld import PlayError, SaveError
from wutherwyld.terminal import files

OFFER = "You have an unfinished journey."


@pytest.fixture
def file(saves_home):
    return lambda name: next(saves_home.rglob(f"{name}.*"))


@pytest.fixture
def listed(sit):
    """Each journey's name and its gold and crossings, the latest first."""

    def listed():
        rows = re.findall(r"(#\w+) .*Purse (\d+)  Crossings (\d+)", sit("/saves").reply)
        return [(name, int(gold), int(crossings)) for name, gold, crossings in rows]

    return listed


def test_a_journey_is_offered_and_goes_on_with_the_same_dice(journey, sit):
    assert "Your journey is saved." in journey("1 1").text
    player = journey("", "1")
    assert player.questions[0].text == OFFER
    assert journey().labels == ["Continue: The Ford", "Begin a new journey"]
    assert "The water is very cold." in player.replies[1]
    assert player.reply == sit("1 1", "1").reply


def test_a_finished_or_unbegun_journey_is_not_offered(journey):
    assert "saved" not in journey().text
    assert journey("dive").questions[0].text != OFFER
    assert journey().questions[0].text != OFFER


def test_an_undone_death_is_offered(journey):
    journey("dive", "undo")
    assert journey().questions[0].text == OFFER


@pytest.mark.parametrize(
    "settings",
    [{"seed": 4}, {"at": "bank"}, {"watch": True}, {"assignments": ["gold = 9"]}],
)
def test_rigged_games_neither_offer_nor_touch_the_autosave(journey, sit, file, settings):
    journey("1")
    kept = file("1-*").read_bytes()
    player = sit("1", "save autosave", "save AutoSave", **{"seed": None, **settings})
    assert player.questions[0].text != OFFER
    assert file("1-*").read_bytes() == kept


def test_a_piped_game_neither_offers_nor_touches_it(journey, cli, ford, file):
    journey("1")
    kept = file("1-*").read_bytes()
    assert OFFER not in cli("play", ford, input="2\n1\n").output
    assert file("1-*").read_bytes() == kept


def test_a_new_journey_replaces_the_old_only_once_begun_and_keeps_it(journey):
    journey("1")
    journey("2", "restart")
    assert journey().status == "Purse 4  Crossings 1"
    assert "restore previous" in journey("what?", "no", "ferry", "1").text
    assert journey("1", "restore previous").status == "Purse 4  Crossings 1"
    assert journey("1", "restore previous").status == "Purse 1  Crossings 1"


def test_moves_and_undo_stay_in_one_journey(journey, listed):
    journey("1 1 1", "undo")
    journey("", "2")
    assert listed() == [("#1", 2, 2)]


def test_restarts_and_restores_leave_the_old_journey(journey, listed):
    journey("1 1 1", "restart", "2", "restart", "2 1", "restore #1", "1 2")
    assert listed() == [("#4", 1, 3), ("#3", 1, 1), ("#2", 1, 1), ("#1", 3, 2)]


def test_undoing_a_restart_goes_back_to_the_old_journey(journey, listed):
    journey("1", "restart", "2", "undo 2", "1 1")
    assert listed() == [("#1", 3, 2), ("#2", 1, 1)]


def test_two_terminals_that_continue_one_journey_are_both_kept(journey, listed):
    journey("1")
    player = journey("", lambda: journey("", "1 1 1 1"), "1 2")
    assert "so yours is now #2" in player.reply
    assert listed() == [("#2", 2, 2), ("#1", 2, 3)]


def test_a_terminal_that_says_saved_has_saved(journey, listed):
    assert "Your journey is saved" in journey("1", lambda: journey("", "1", "dive")).text
    assert listed() == [("#2", 4, 1), ("#1", 4, 1)]


def test_a_journey_that_an_edit_sent_back_is_kept_and_offered_when_it_fits(journey, edit, ford):
    journey("1 1 1")
    text = ford.read_text()
    edit("pool(2, 6)", "pool(3, 6)")()
    assert "has been rewritten" in journey("", "1").replies[0]
    assert len(journey().labels) == 2
    assert "Purse 3  Crossings 2  (from before an edit)" in journey("saves").reply
    ford.write_text(text)
    assert journey().labels[2] == "Go back to before the story was edited: The Ford"
    assert journey("3").labels == ["Cross back", "Go home"]


def test_a_damaged_journey_is_explained_and_harms_no_other(journey, file, listed):
    journey("1", "restart", "2")
    file("2-*").write_text("format = 1\n[state")
    assert "cannot be continued, but it is kept" in journey("2").replies[0]
    assert file("2-*").read_text() == "format = 1\n[state"
    assert [name for name, *_ in listed()] == ["#3", "#1"]


def test_only_the_player_deletes(journey, listed):
    player = journey("1", "save a", "restart", "2", "delete", "delete #7", "delete a", "delete 1")
    assert "Say which" in player.replies[5]
    assert "There is no journey #7" in player.replies[6]
    assert "Deleted “#1”: The Ford  Purse 4" in player.reply
    assert listed() == [("#2", 1, 1)]
    assert journey("delete #2").labels[0] == "Wade across"
    assert "no saves yet" in journey("saves").reply


def test_starting_reads_one_journey_of_many_and_saves_lists_twenty(journey, file, monkeypatch):
    journey("1")
    first = file("1-*")
    for n in range(2, 46):
        first.with_name(f"{n}-{n}-0.json").write_bytes(first.read_bytes())
    read, real = [], files.read
    monkeypatch.setattr(files, "read", lambda path: read.append(path.name) or real(path))
    assert journey().questions[0].text == OFFER
    assert read == ["45-45-0.json"]
    player = journey("saves", "saves 3")
    assert re.findall(r"(?m)^ +#(\d+)", player.replies[1]) == [*map(str, range(45, 25, -1))]
    assert "25 older journeys: type saves 2" in player.replies[1]
    assert re.findall(r"(?m)^ +#(\d+)", player.reply) == [*"54321"]


def test_drafts_that_a_kill_left_are_cleared_away(journey, file):
    journey("1")
    old, fresh = (file("1-*").with_name(f".saving-{n}.tmp") for n in range(2))
    old.touch(), fresh.touch(), os.utime(old, (0, 0))
    journey("", "1")
    assert (old.exists(), fresh.exists()) == (False, True)


def test_a_fault_leaves_the_last_question_saved_and_a_way_to_begin_anew(journey, edit):
    edit("Purse {gold}", "Purse {gold / (1 - crossings)}")()
    with pytest.raises(PlayError):
        journey("1")
    assert journey("2").status == "Purse 3  Crossings 0"


def test_a_full_disk_is_told_once_and_play_goes_on(journey, monkeypatch):
    real = os.fsync

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def fill():
        monkeypatch.setattr(os, "fsync", full)

    def free():
        monkeypatch.setattr(os, "fsync", real)

    player = journey("1", fill, "1", "1", "save mine")
    assert player.text.count("not being saved") == 1
    assert "no space left" in player.reply
    assert player.status == "Purse 3  Crossings 2"
    assert "journey is saved" not in player.text
    assert journey().status == "Purse 4  Crossings 1"
    assert "saved again" in journey("1", "1", free, "1").reply


def test_a_folder_that_cannot_be_made_stops_nothing(journey, saves_home):
    saves_home.write_text("a file is in the way")
    player = journey("1", "saves", "restore", "2")
    assert "not being saved" in player.replies[1]
    assert "You are home." in player.reply
    assert "could not be added" in player.reply


def test_saves_are_named_listed_and_loaded(sit, file):
    player = sit("saves", "1", "save Far Bank", "save far  bank", "saves", "restore near")
    assert "no saves yet" in player.replies[1]
    assert "in place of the old one" in player.replies[4]
    assert "far bank" in player.replies[5]
    assert "The Ford" in player.replies[5]
    assert "You have: far bank." in player.reply
    for save in ("FAR BANK", str(file("far bank"))):
        assert sit(load=save, seed=None).status == "Purse 4  Crossings 1"
    with pytest.raises(SaveError, match="Its saves are: far bank"):
        sit(load="near", seed=None)


@pytest.mark.parametrize(
    "name", ["../out", "/tmp/out", "a/b", "a\\b", "..", "c:d", "NUL", "a\0", "\udcff", "x" * 300],
    ids=lambda name: ascii(name)[:12],
)  # fmt: skip
def test_a_name_cannot_lead_out_of_the_folder(sit, tmp_path, name):
    player = sit(f"save {name}", f"restore {name}")
    assert player.text.count("A save cannot have that name") == 2
    files = [path for path in tmp_path.rglob("*") if path.is_file() and path.suffix != ".story"]
    assert [path.name for path in files] == ["ford.wyld"]


def test_each_story_has_saves_of_its_own(sit, write, ford):
    sit("save mine")
    for other in (write('use "ford.wyld"', "more.wyld"), write(ford.read_text(), "a/ford.wyld")):
        assert "no save called" in sit("restore mine", story=other).reply


def test_a_damaged_save_is_refused_and_the_game_stays(sit, file):
    sit("save mine")
    file("mine").write_bytes(file("mine").read_bytes()[:200])
    player = sit("1", "saves", "restore mine")
    assert "cannot be opened" in player.replies[2]
    assert "mine.toml" in player.replies[3]
    assert player.status == "Purse 4  Crossings 1"


def test_undo_and_redo_reach_past_a_save_and_a_new_sitting(sit, journey):
    sit("1 1 2", "undo", "save mine")
    assert sit("undo 2", load="mine", seed=None).status == "Purse 3  Crossings 0"
    assert journey("", "redo 9").status == "Purse 2  Crossings 2"


def test_a_long_journey_writes_little_a_move_and_leaves_nothing_when_deleted(
    journey, write, saves_home, monkeypatch
):
    story, sizes, real = write("story s:\n while true:\n  * On\n   > Step."), [], files.write
    monkeypatch.setattr(files, "write", lambda *to: sizes.append(len(to[1])) or real(*to))
    journey("1 " * 200, story=story)
    assert sum(sizes[-51:]) < 1.2 * sum(sizes[17:68])
    player = journey("", "undo 150", "restore #1", "undo 2", "redo", "1 1", story=story)
    assert "Undone: 150 steps." in player.replies[2]
    journey("delete #2", "2", "delete #1", story=story)
    assert [path.name for path in saves_home.glob("story-*/*/*")] == []


def test_a_journey_opens_without_a_part_that_is_lost_and_the_old_one_is_kept(
    journey, write, saves_home
):
    story = write("var n = 0\nstory s:\n while true:\n  * On\n   n += 1\n   > Step {n}.")
    journey("1 " * 20, story=story)
    next(saves_home.glob("*/parts/*")).write_bytes(b"[{}]")
    assert "Step 21." in journey("", "1", story=story).reply
    assert len([*saves_home.glob("*/journeys/*")]) == 2


def test_a_save_that_is_replaced_leaves_its_words_in_a_journey(sit, tmp_path):
    sit("note Mind the weir.", "save")
    assert "it is now #1" in sit("1", "save").reply
    sit("restore #1", "transcript t")
    assert "Mind the weir." in (tmp_path / "t.md").read_text(encoding="utf-8")


def test_a_game_goes_to_and_from_a_json_file(sit, tmp_path):
    assert "web page" in sit("1", 'save "My Game.JSON"').reply
    assert json.loads((tmp_path / "My Game.JSON").read_bytes())["story"] == "ford"
    assert sit('restore "My Game.JSON"').status == "Purse 4  Crossings 1"
    assert sit(load="My Game.JSON", seed=None).status == "Purse 4  Crossings 1"
    player = sit("save My Game.JSON", "restore other.json", "delete My Game.JSON")
    assert "is there already" in player.replies[1]
    assert "no such file" in player.replies[2]
    assert (tmp_path / "My Game.JSON").exists()
