"""`wutherwyld test`: a story's own tests, and coverage."""

SHOP = """
    var gold "Gold" = 3
    scene cellar:
        > Damp.
        * Dig
    story shop:
        > The bell rings.
        * Buy a lamp
            gold -= 2
        * Leave
        * [if gold > 9] Buy the shop
            if gold > 20:
                play cellar
        if gold == 1:
            > Poor.
        elif gold == 7:
            > Lucky.
"""


def with_test(*lines):
    return SHOP + '    test "buying":\n' + "".join(f"        {line}\n" for line in lines)


def test_a_sound_story_passes(cli, write):
    result = cli("test", write(with_test("play shop", 'choose "lamp"', "expect gold == 1")))
    assert result.output == "story: 1 passed, 0 failed; no faults in 200 random games\n"
    assert result.exit_code == 0


def test_a_failed_expect_shows_its_line_its_values_and_the_play(cli, write):
    result = cli("test", write(with_test("play shop", 'choose "lamp"', "expect gold == 2")))
    assert result.exit_code == 1
    for part in ("FAILED buying", "story.wyld:20:", "gold is 1", "> The bell", "* Buy a lamp"):
        assert part in result.output


def test_dice_scripted_too_late_are_pointed_out(cli, write):
    result = cli("test", write(with_test("play shop", "dice 1, 2", "expect gold == 2")))
    assert "Not rolled yet: 1, 2." in result.output


def test_a_failed_choose_lists_the_offer(cli, write):
    result = cli("test", write(with_test("play shop", 'choose "Haggle"')))
    assert "* Buy a lamp" in result.output
    assert "* Leave" in result.output


def test_k_selects_tests_and_skips_the_games(cli, write):
    path = write(with_test("expect gold == 3") + '    test "other":\n        expect gold == 0\n')
    assert cli("test", path, "-k", "BUY").output == "story: 1 passed, 0 failed\n"
    assert "in 5 random games" in cli("test", path, "-k", "buy", "--runs", 5).output
    assert cli("test", path, "-k", "nothing").exit_code == 2


def test_a_library_has_no_random_games(cli, write):
    result = cli("test", write('def two = 2\ntest "two":\n    expect two == 2'), "--coverage")
    assert result.output.endswith("story: 1 passed, 0 failed\n")
    assert result.exit_code == 0


def test_a_broken_story_does_not_stop_the_others_and_each_runs_once(cli, write, tmp_path):
    write("story a:\n    play nowhere", "a.wyld")
    result = cli("test", tmp_path, write(SHOP, "b.wyld"))
    assert result.exit_code == 1
    assert "nowhere" in result.stderr
    assert result.stdout.count("b: 0 passed") == 1


def test_story_text_cannot_drive_the_terminal(cli, write):
    result = cli(
        "test", write('story s:\n    > \x1b[2J\ntest "\x1b":\n    play s\n    expect false')
    )
    assert "FAILED \ufffd" in result.output
    assert "> \ufffd[2J" in result.output


def test_coverage_counts_tests_and_games_apart(cli, write):
    path = write(with_test("play shop", 'choose "Leave"', "if gold == 0:", "    pass"))
    lines = cli("test", path, "--coverage").output.splitlines()
    assert [line.split() for line in lines[1:4]] == [
        ["Options", "1", "2", "2", "4", "50%"],
        ["Branches", "0", "1", "1", "3", "33%"],
        ["Scenes", "1", "1", "1", "2", "50%"],
    ]
    assert [line.partition("story.wyld")[2] for line in lines[6:-2]] == [
        ":2: scene cellar:",
        ":10: * [if gold > 9] Buy the shop",
        ":15: elif gold == 7:",
    ]


def test_coverage_leaves_out_used_stories_and_fixtures(cli, write):
    write("scene theirs:\n    > Theirs.", "used.wyld")
    write("scene fixture:\n    > Fixed.", "mine/tests/fixtures.wyld")
    path = write('use "../used"\nstory s:\n    > Mine.', "mine/main.wyld")
    output = cli("test", path, "--coverage").output
    assert output.splitlines()[3].split() == ["Scenes", "0", "1", "1", "1", "100%"]
