import errno
import os
from itertools import count

import pytest

from wutherwyld import PlayError, SaveError

OFFER = "You have an unfinished journey."


@pytest.fixture
def journey(sit, monkeypatch):
    """A game with no `--seed`, which is the kind that saves itself. The first draws seed 0."""
    monkeypatch.setattr("wutherwyld.player.session.random_seed", count().__next__)
    return lambda *lines, **settings: sit(*lines, seed=None, **settings)


@pytest.fixture
def file(saves_home):
    return lambda name: next(saves_home.rglob(f"{name}.toml"))


def test_a_journey_is_offered_and_goes_on_with_the_same_dice(journey, sit):
    assert "Your journey is saved." in journey("1 1").text
    player = journey("", "1")
    assert player.questions[0].text == OFFER
    assert player.questions[0].offers[0].label == "Continue: The Bank"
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
    kept = file("autosave").read_bytes()
    player = sit("1", "save autosave", "save AutoSave", **{"seed": None, **settings})
    assert player.questions[0].text != OFFER
    assert file("autosave").read_bytes() == kept


def test_a_piped_game_neither_offers_nor_touches_it(journey, cli, ford, file):
    journey("1")
    kept = file("autosave").read_bytes()
    assert OFFER not in cli("play", ford, input="2\n1\n").output
    assert file("autosave").read_bytes() == kept


def test_a_new_journey_replaces_the_old_only_once_begun_and_keeps_it(journey):
    journey("1")
    journey("2", "restart")
    assert journey().status == "Purse 4  Crossings 1"
    assert "restore previous" in journey("what?", "no", "ferry", "1").text
    assert journey("1", "restore previous").status == "Purse 4  Crossings 1"
    assert journey("1", "restore previous").status == "Purse 1  Crossings 1"


def test_two_games_at_once_are_both_kept(journey):
    journey("1", lambda: journey("2", "ferry"), "1")
    assert journey().status == "Purse 4  Crossings 1"
    assert journey(load="previous").status == "Purse 1  Crossings 1"


def test_a_damaged_autosave_is_explained_and_set_aside(journey, file):
    journey("1")
    file("autosave").write_text("format = 1\n[state")
    assert "cannot be continued" in journey("1").replies[0]
    assert file("previous").read_text() == "format = 1\n[state"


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
    assert [path.name for path in tmp_path.rglob("*")] == ["ford.wyld"]


def test_each_story_has_saves_of_its_own(sit, write, ford):
    sit("save mine")
    for other in (write('use "ford.wyld"', "more.wyld"), write(ford.read_text(), "a/ford.wyld")):
        assert "no save called" in sit("restore mine", story=other).reply


def test_a_damaged_save_is_refused_and_the_game_stays(sit, file):
    sit("save mine")
    file("mine").write_text(file("mine").read_text()[:200])
    player = sit("1", "saves", "restore mine")
    assert "cannot be opened" in player.replies[2]
    assert "mine.toml" in player.reply
    assert player.status == "Purse 4  Crossings 1"


def test_a_save_holds_no_undo(sit):
    sit("1 1", "save mine")
    assert "nothing to undo" in sit("undo", load="mine", seed=None).reply
