import pytest


def test_a_pipe_gets_the_whole_game_as_lines(cli, ford):
    result = cli("play", ford, "--seed", 0, input="swim\r\nwade\ni\n2")
    assert result.exit_code == 0
    assert result.output.split("\n\n")[:15] == [
        "Seed 0. Type help for the commands.",
        "== The Ford ==",
        "== The Bank ==",
        "The water is very cold.",
        "Purse 3  Crossings 0",
        "How do you cross?\n"
        "  1. Wade across [soaked 50%, dry 50%]\n"
        "  2. Take the ferry (pay 2 Gold)\n"
        "  3. Dive for the bottom",
        "> swim\nNo option has those words. Type 1 to 3, a few words of an option, or help.",
        "> Wade across",
        "You step in.",
        "  The dice show 6 and 3.\n  * Gold +1, now 4",
        "Purse 4  Crossings 1",
        "It is evening.\n  1. Cross back\n  2. Go home",
        "> i",
        "One wet hat.",
        "> Go home",
    ]


def test_the_status_is_repeated_only_when_it_changes(cli, ford):
    assert cli("play", ford, input="2\n1\nlook\n").output.count("Purse") == 2


@pytest.mark.parametrize("given", [b"", b"\xff\xfe\x00\x1b[2J\n", b"\xef\xbb\xbf3\n"])
def test_any_input_ends_well(cli, ford, given):
    result = cli("play", ford, input=given)
    assert (result.exit_code, "\x1b" in result.output) == (0, False)
    assert ("Drowned" in result.output) == given.endswith(b"3\n")


def test_a_pipe_with_answers_to_spare_is_told_once_and_given_up(cli, ford, monkeypatch):
    monkeypatch.setattr("wutherwyld.terminal.player._MOST_REFUSALS", 20)
    output = cli("play", ford, input="3\n" * 10 + "seed\n" + "3\n" * 30 + "help\n").output
    assert output.count("The story is over") == 2
    assert "> seed" in output
    assert "> help" not in output


def test_a_pipe_is_told_of_each_bad_roll(cli, ford):
    output = cli("play", ford, "--own-dice", input="1\n7 7\n8 8\n9 9\n").output
    assert output.count("Type 2 numbers from 1 to 6.") == 3


def test_story_text_is_never_obeyed(cli, write):
    nasty = "<b>&\x1b[31m\x07\x9b\u202e"
    story = write(f'story s "{nasty}":\n    > {nasty}\n    * {nasty}\npanel status:\n    | {nasty}')
    output = cli("play", story, input="1\n").output
    assert output.count("<b>&\ufffd[31m") == 5
    assert not {*"\x1b\x07\x9b\u202e"} & {*output}


def test_a_fault_in_play_gives_its_place_and_exit_1(cli, ford, edit):
    edit("gold += 1", "gold += 1 / crossings")()
    result = cli("play", ford, "--seed", 0, input="1\n")
    assert result.exit_code == 1
    assert "ford.wyld:32:25" in result.stderr


def test_a_story_with_nothing_to_play_says_only_that(cli, write):
    result = cli("play", write("var gold = 1"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no story to play" in result.stderr


def test_a_file_that_is_not_unicode_is_played_with_a_warning(cli, tmp_path):
    (story := tmp_path / "old.wyld").write_bytes("story s:\n    > Café.\n".encode("cp1252"))
    for _ in ("from the source", "from the cache"):
        output = cli("play", story, input="").output
        assert "warning[encoding]" in output
        assert output.count("Café.") == 2


def test_locked_options_media_and_exact_lines(cli, write):
    write('<svg xmlns="http://www.w3.org/2000/svg"/>', "cart.svg")
    write("OggS", "rain.ogg")
    story = write(r"""
        var key = false
        story s:
            picture "cart.svg", "A cart"
            picture "cart.svg", ""
            sound "rain.ogg", "Rain"
            || /\_\ *.* {x}
            * [needs key, "a key"] Restore the lock.
            * Knock, to unlock it.
            * [needs key, "a key"] Unlock.
            let name = ask("Who is there?", "Nobody")
    """)
    assert cli("play", story, input="unlock\nrestore the lock\n1\n").output.split("\n\n")[1:] == [
        "[Picture: A cart]",
        "[Sound: Rain]",
        r"/\_\ *.* {x}",
        "  -  Restore the lock. (needs a key)\n"
        "  1. Knock, to unlock it.\n"
        "  -  Unlock. (needs a key)",
        '> unlock\n"Unlock." needs a key.',
        '> restore the lock\n"Restore the lock." needs a key.',
        "> Knock, to unlock it.",
        "This game does not save itself. To keep your words, type /save.",
        "Who is there?\n"
        "  Type your own words, or press Enter for “Nobody”. A command needs a slash: /undo\n",
    ]


def test_a_panel_gives_a_pictures_words_and_leaves_out_decoration(cli, write):
    write("<svg/>", "map.svg")
    story = write("""
        story s:
            * Rest
        panel map:
            picture "map.svg", ""
            | @...x
            picture "map.svg", "A road"
    """)
    assert "> map\n\n@...x\n\n[Picture: A road]\n" in cli("play", story, input="map\n").output
