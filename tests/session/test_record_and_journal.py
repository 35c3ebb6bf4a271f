import pytest

import wutherwyld


def test_a_record_reads_as_a_test_that_a_person_would_write(sit, passes):
    assert passes(sit("1 2", "record").reply) == (
        'test "seed 0, 2 choices":\n'
        "    seed 0\n"
        "    play ford\n"
        '    choose "Wade across"\n'
        '    choose "Go home"\n'
        "    expect ended(home)\n"
        "    expect gold == 4\n"
    )


@pytest.mark.parametrize(
    ("lines", "settings", "gold"),
    [
        ([], {}, 3),
        (["1 1 1"], {"seed": -7}, 3),
        (["1 1 2", "undo", "1"], {}, 3),
        (["1 1", "save", "2", "restore", "1"], {}, 3),
        (["2", "restart", "1"], {}, 4),
        (["1", "2 2", "1 1", "", "1 1", "5 1"], {"own_dice": True}, 4),
        (["dice 1 1 4", "set gold += 5", "1"], {"at": "bank", "assignments": ["gold = 10"]}, 14),
    ],
)
def test_a_record_passes_when_pasted(sit, passes, lines, settings, gold):
    assert f"expect gold == {gold}\n" in passes(sit(*lines, "record", **settings).reply)


def test_a_record_and_a_transcript_reach_back_past_a_save(sit, passes, tmp_path):
    sit("1", "2 2", "1", "save mine", own_dice=True)
    block = passes(sit("1", "transcript t", "record", load="mine", seed=None).reply)
    assert block.count("choose") == 3
    assert "The dice show 2 and 2." in (tmp_path / "t.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new"),
    [("record", "other"), ("choose = 0", 'choose = "0"'), ("choose = 0", "choose = 9"),
     ('"ford.gold" = 4', '"ford.gold" = 4\n"ford.hats" = 1')],
)  # fmt: skip
def test_a_save_opens_without_its_record_and_says_why_it_has_none(sit, saves_home, old, new):
    sit("1", "save mine")
    file = next(saves_home.rglob("mine.toml"))
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    player = sit("record", load="mine", seed=None)
    assert player.status == "Purse 4  Crossings 1"
    assert "cannot be recorded: it was taken up from a save" in player.reply


def test_labels_are_quoted_whatever_they_hold(sit, write, passes):
    story = write('story s:\n    * Say "\\{hi\\}" to *Ann* \\\\ #1 \\*\n    * No\n    > Done.')
    passes(sit("1", "record", story=story).reply, story)


def test_a_seeded_roll_may_come_before_a_typed_one(sit, write, passes):
    story = write("""
        var total "Total" = 0
        story s:
            while true:
                * Roll
                    total = total * 100 + d6 * 10 + d6
    """)
    reply = sit("1", "", "2", "1", "", "", "record", story=story, own_dice=True).reply
    assert "expect total == 6231" in passes(reply, story)


def test_a_label_that_cannot_pick_its_option_gives_way_to_a_number(sit, write, passes):
    story = write("story s:\n    * Door\n    * Door\n    ? And?\n    * \x07Bell\n    > \x07End.")
    block = passes(sit("2 1", "record", story=story).reply, story)
    assert 'choose 2  # Door\n    choose "Bell"' in block


def test_record_says_what_a_test_cannot_do(sit, write):
    mixed = write("var n = 0\nstory s:\n    n = d6 + d6 + pick(1..999)\n    * On")
    assert "left to the seed" in sit("", "3", "record", story=mixed, own_dice=True).reply
    strict = write("var n = 0\nalways n == 0\nstory s:\n    * Go\n        n = 1\n    > End.")
    assert "a test of it would fail" in sit("1", "record", story=strict).reply


def test_a_game_of_lyretta_is_recorded_to_its_ending(sit, cli, write, tmp_path):
    sit("1 " * 1000, "record game", story="lyretta", seed=1)
    block = (tmp_path / "game.wyld").read_text(encoding="utf-8")
    assert "expect ended(" in block
    assert cli("test", write(f"use lyretta\n{block}"), "--runs", 0).exit_code == 0


def test_a_transcript_is_the_journey_as_it_stands(sit, tmp_path):
    assert "ford-0.md" in sit("dive", "undo", "help", "1 2", "transcript").reply
    assert (tmp_path / "ford-0.md").read_text(encoding="utf-8").split("\n\n") == [
        "# The Ford",
        "Seed 0.",
        "## The Bank",
        "The water is *very* cold.",
        "How do you cross?",
        "**› Wade across**",
        "You step in.",
        "> The dice show 6 and 3.\n>\n> Gold +1, now 4",
        "It is evening.",
        "**› Go home**",
        "## Home Again",
        "You are home.",
        "## The End",
        "You crossed 1 times.\n",
    ]


def test_a_note_is_kept_as_typed_through_a_save_and_an_undo(sit, passes, tmp_path):
    sit("note I *hate* {water}, <b>really", "1", "note Oops", "undo", "save")
    passes(sit("transcript t", "record", load="quick", seed=None).reply)
    text = (tmp_path / "t.md").read_text(encoding="utf-8")
    assert text.endswith("cold.\n\nNote: I \\*hate\\* {water}, \\<b\\>really\n\nNote: Oops\n")


@pytest.mark.parametrize("new", ["gold += 7", "gold += d6"])
def test_the_journal_stays_as_it_was_read_after_an_edit(sit, edit, tmp_path, new):
    sit("1 1", "save")
    edit("gold += 1", new)()
    reply = sit("transcript t", "record", load="quick", seed=None).reply
    assert ("cannot be recorded" in reply) == ("d6" in new)
    assert "Gold +1, now 4" in (tmp_path / "t.md").read_text(encoding="utf-8")


def test_a_save_that_a_program_made_gets_its_journal_from_its_record(sit, ford, tmp_path):
    game = wutherwyld.load(ford).start(0)
    game.choose("Wade")
    game.save(tmp_path / "made.json")
    sit("1", "transcript played")
    player = sit("transcript made", "undo", load="made.json", seed=None)
    assert player.status == "Purse 3  Crossings 0"
    assert (tmp_path / "made.md").read_bytes() == (tmp_path / "played.md").read_bytes()


def test_a_save_too_large_to_open_again_is_refused(sit, monkeypatch):
    player = sit(
        "save", lambda: monkeypatch.setattr("wutherwyld.diagnostics.limits.FILE_BYTES", 99), "save"
    )
    assert "over 32 megabytes" in player.reply


def test_files_get_the_umasks_mode(sit, tmp_path):
    (tmp_path / "usual").touch()
    sit("transcript t", "record r")
    assert len({(tmp_path / name).stat().st_mode for name in ("usual", "t.md", "r.wyld")}) == 1


def test_story_text_stays_text_in_a_transcript(sit, write, tmp_path):
    story = write("story s:\n    > 1. <b>[a](b)</b> _c_\n\n    > - x\n    | ``` y\n    * On")
    sit("transcript t.md", story=story)
    assert (tmp_path / "t.md").read_text(encoding="utf-8").split("\n\n")[2:] == [
        r"1\. \<b\>\[a\](b)\</b\> \_c\_",
        r"\- x",
        "````\n``` y\n````\n",
    ]


def test_emphasis_beside_japanese_punctuation_is_still_emphasis(sit, write, tmp_path):
    sit("transcript t.md", story=write("story s:\n    > 彼は*「行け」*と言った。\n    * On"))
    assert "彼は<em>「行け」</em>と言った。" in (tmp_path / "t.md").read_text(encoding="utf-8")


def test_no_file_of_the_players_is_overwritten(sit, ford, tmp_path):
    story = ford.read_text()
    (tmp_path / "ford-0.md").write_text("mine")
    player = sit("transcript", "transcript", "record ford", "transcript .", "transcript no/where")
    assert "ford-0-2.md" in player.replies[1]
    assert "ford-0-2.md" in player.replies[2]
    assert "is there already" in player.replies[3]
    assert "is there already" in player.replies[4]
    assert "could not be written" in player.replies[5]
    assert (ford.read_text(), (tmp_path / "ford-0.md").read_text()) == (story, "mine")
