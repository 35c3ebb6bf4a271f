"""The `tests` folder exists only for the tests in it."""

import json

import pytest

import wutherwyld

BASE = "var supply = 3\ndef toll = 1\ntable places: d6 of scene\nscene ford in places 1..6"
MAIN = """
    use "../base"
    story tale:
        play roll(places)
        * Pay
            supply -= toll
        * Wait
            > {supply} left, of {every(places)}.
"""
FIXTURES = """
    scene scaffolding in places 1..6
    amend var supply = 99
    def toll = 50
    test "sees its fixtures":
        play tale
        choose "Pay"
        expect supply == 49 and scaffolding in every(places)
"""


@pytest.fixture
def tale(write):
    write(BASE, "base.wyld")
    write(FIXTURES, "tale/tests/fixtures.wyld")
    return write(MAIN, "tale/main.wyld").parent


def append(path, text):
    path.write_text(f"{path.read_text('utf-8')}\n{text}\n", encoding="utf-8")


@pytest.mark.parametrize("folder", ["tests", "Tests"])
def test_the_game_has_no_fixtures(tale, folder):
    (tale / "tests").rename(tale / folder)
    for _ in ("from the source", "from the cache"):
        game = wutherwyld.load(tale).start(0)
        game.choose("Wait")
        assert game.text == "3 left, of ford."


def test_the_page_has_none(tale, cli, tmp_path):
    assert cli("publish", tale, "-o", tmp_path / "tale.html").exit_code == 0
    assert b"scaffolding" not in (tmp_path / "tale.html").read_bytes()


def test_a_fault_in_the_tests_does_not_stop_play(tale, write):
    write("not Wyld at all", "tale/tests/broken.wyld")
    assert wutherwyld.load(tale).start(0).value("supply") == 3


def test_only_the_tests_in_the_folder_see_them(tale, cli):
    append(tale / "main.wyld", 'test "sees the game":\n    expect supply == 3 and toll == 1')
    assert cli("test", tale).output == "tale: 2 passed, 0 failed; no faults in 200 random games\n"


@pytest.mark.parametrize("language", [(), ("--language", "fr")])
def test_its_always_lines_apply_to_random_games(tale, cli, write, language):
    write('msgid "Pay"\nmsgstr "Payer"', "tale/translations/fr.po")
    write("def fed = supply > 2\nalways fed\nalways visits(scaffolding) < 9", "tale/tests/a.wyld")
    output = cli("test", tale, *language).output
    assert "a.wyld:2:1: error[always-broken]" in output
    assert "1 passed, 0 failed; 1 fault" in output


def test_a_written_test_meets_the_fault_without_the_fixtures(tale, cli, write):
    write("always supply > 2", "tale/tests/a.wyld")
    written = cli("test", tale).output.partition("the story, outside tests/. It fails")[2]
    append(tale / "main.wyld", "\n".join(written.splitlines()[1:-1]))
    assert "1 passed, 1 failed" in cli("test", tale, "--runs", 0).output


def test_coverage_counts_what_a_test_with_fixtures_reached(tale, cli):
    output = cli("test", tale, "--coverage", "--runs", 0).output
    assert ("* Wait" in output, "* Pay" in output) == (True, False)


@pytest.mark.parametrize(
    ("game", "fixture", "code"),
    [
        ("story s:\n    play hut", "scene hut", "unknown-name"),
        ("story s:\n    > {fee}", "def fee = 1\nalways fee > 0", "unknown-name"),
        ('story s\ntest "t":\n    expect visits(hut) == 0', "scene hut", "unknown-name"),
        ("story s:\n    > {every(deck)}", "use tabletop", "unknown-name"),
        ("table t: d6 of scene\nstory s:\n    play roll(t)", "scene a in t 1..6", "table-gap"),
    ],
)
def test_a_game_that_leans_on_a_fixture_is_refused(write, cli, game, fixture, code):
    write(fixture, "tale/tests/fixtures.wyld")
    main = write(game, "tale/main.wyld")
    (found,) = json.loads(cli("lint", main, "--format", "json").output)
    assert (found["code"], "no part of the game" in found["message"]) == (code, True)
    assert "not tested" in cli("test", main).output


def test_a_fixture_hides_no_warning(write, cli):
    write("table t: d6 of scene\nscene a in t 1..6", "base.wyld")
    write("scene door in t 1:\n    play attic", "tale/tests/fixtures.wyld")
    main = write('use "../base"\nscene attic\nstory s:\n    play roll(t)', "tale/main.wyld")
    assert "main.wyld:2:7: warning[never-reached]" in cli("lint", main).output
