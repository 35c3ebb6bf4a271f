from pathlib import Path

import pytest

import wutherwyld
from wutherwyld import authoring


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")


@pytest.mark.parametrize("options", [[], ["--journey"], ["--blank"]])
def test_each_template_is_clean_and_passes_its_tests(cli, options):
    assert cli("new", "tale", *options).exit_code == 0
    linted = cli("lint", "--strict", "tale")
    assert linted.exit_code == 0, linted.output
    tested = cli("test", "tale", "--runs", "3")
    assert tested.exit_code == 0, tested.output
    assert 'test "' in Path("tale/main.wyld").read_text(encoding="utf-8")


def test_the_commands_that_it_suggests_work(cli, monkeypatch):
    lines = [line.split() for line in cli("new", "tale").output.splitlines()]
    assert ["cd", "tale"] in lines
    monkeypatch.chdir("tale")
    play = next(words[1:] for words in lines if words[:2] == ["wutherwyld", "play"])
    assert "A penny a day" in cli(*play, input="").output


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("The Salt Road", "The Salt Road"),
        ("été_noir", "Été noir"),
        ("match", "Match"),
        ("2d6", "2d6"),
        ("{gold} $title", "{gold} $title"),
        ("shelf/𠮷野", "𠮷野"),
    ],
)
def test_any_name_becomes_the_title(cli, name, title):
    assert cli("new", name, "--blank").exit_code == 0
    assert wutherwyld.load(name).start().events[0].text == title


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "cannot be a folder's name"),
        ("two\nlines", "cannot be a folder's name"),
        (".", "is there already"),
        ("tale.wyld", "leave out the .wyld"),
        ("lyretta", "bundled story"),
        ("x" * 300, "cannot be made"),
    ],
)
def test_a_bad_name_is_refused_and_nothing_is_made(cli, name, cause):
    result = cli("new", name)
    assert result.exit_code == 1
    assert cause in result.output
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", ["tale", "tale/main.wyld", "tale/main.wyld/deeper"])
def test_nothing_is_overwritten(cli, name):
    Path("tale").mkdir()
    Path("tale/main.wyld").write_text("mine")
    assert cli("new", name).exit_code == 1
    assert [path.read_text() for path in Path("tale").iterdir()] == ["mine"]


def test_a_failed_write_leaves_no_half_story(cli, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full)
    assert "no space left" in cli("new", "tale").output
    assert not Path("tale").exists()


def test_two_templates_at_once_is_a_fault_of_the_command_line(cli):
    assert cli("new", "tale", "--blank", "--journey").exit_code == 2


def test_templates_are_not_taken_for_stories(cli):
    assert "no .wyld files" in cli("lint", Path(authoring.__file__).parent).output
