"""Tests in a `playthroughs` folder keep their text in a file, which `--update` rewrites."""

import pytest

STORY = """
    var gold "Gold" = 3
    story shop "The Shop":
        > The bell rings.
        ? What now?
        * [pay 2 gold] Buy a lamp
        * Leave
"""
TESTS = """
    test "buying":
        play shop
        choose "lamp"
    test "looking":
        play shop
"""
OPENING = "# The Shop\n> The bell rings.\n? What now?\n  - Buy a lamp (2 Gold)\n  - Leave\n"
RECORDING = f"== buying\n{OPENING}* Buy a lamp\n! Gold -2, now 1\n\n== looking\n{OPENING}"


def recorded(file):
    text, seal = file.read_text(encoding="utf-8").split("-- Written by wutherwyld test --update")
    assert seal.count("\n") == 1
    return text


@pytest.fixture
def run(cli, write):
    write(TESTS, "shop/tests/playthroughs/visits.wyld")
    main = write(STORY, "shop/main.wyld")
    return lambda *options: cli("test", main, "--runs", 0, *options)


@pytest.fixture
def recording(run, tmp_path):
    run("--update")
    return tmp_path / "shop/tests/playthroughs/visits.txt"


def test_update_records_what_was_shown_offered_and_chosen(run, recording):
    assert recorded(recording) == RECORDING
    assert run().output == run("--update").output == "shop: 2 passed, 0 failed\n"


def test_a_file_with_no_recording_passes_with_a_reminder(run):
    result = run()
    assert result.exit_code == 0
    assert "visits.txt is not recorded yet" in result.output


def test_a_changed_reward_fails_with_a_diff_until_it_is_recorded(run, recording, write):
    write(STORY.replace("= 3", "= 5"), "shop/main.wyld")
    result = run()
    assert "1 passed, 1 failed" in result.output
    assert "  -! Gold -2, now 1\n  +! Gold -2, now 3\n" in result.output
    assert run("--update").exit_code == run().exit_code == 0


def test_a_new_test_fails_until_it_is_recorded(run, recording, write):
    write(TESTS + '    test "again":\n        play shop\n', "shop/tests/playthroughs/visits.wyld")
    assert "2 passed, 1 failed" in run().output
    run("--update")
    assert recorded(recording) == f"{RECORDING}\n== again\n{OPENING}"


def test_update_keeps_the_text_of_tests_that_fail_or_are_not_selected(run, recording, write):
    write(STORY.replace("lamp", "rope"), "shop/main.wyld")
    assert run("--update", "-k", "buying").exit_code == 1
    assert recorded(recording) == RECORDING


def test_update_drops_the_text_of_a_deleted_test(run, recording, write):
    write('test "looking":\n    play shop\n', "shop/tests/playthroughs/visits.wyld")
    run("--update")
    assert recorded(recording) == f"== looking\n{OPENING}"


def test_a_recording_may_be_saved_by_a_windows_editor(run, recording):
    recording.write_text(RECORDING, encoding="utf-8-sig", newline="\r\n")
    assert run().exit_code == 0
