import json
import re
import uuid
from pathlib import Path

import pytest

import wutherwyld
from wutherwyld import authoring
from wutherwyld.authoring.new import TEMPLATES, template_files
from wutherwyld.check.checker import check
from wutherwyld.project.files import locate
from wutherwyld.translation.messages import StoryMessages

OPTIONS = [[] if name == "addition" else [f"--{name}"] for name in TEMPLATES]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")


@pytest.mark.parametrize("options", OPTIONS)
def test_each_template_is_clean_and_passes_its_tests(cli, options):
    assert cli("new", "tale", *options).exit_code == 0
    linted = cli("lint", "--strict", "tale")
    assert linted.exit_code == 0, linted.output
    assert cli("format", "--check", "tale").exit_code == 0
    tested = cli("test", "tale", "--runs", "3")
    assert tested.exit_code == 0, tested.output
    assert 'test "' in Path("tale/main.wyld").read_text(encoding="utf-8")


@pytest.mark.parametrize("template", TEMPLATES)
def test_each_new_story_has_an_ifid_of_its_own(template):
    ifids = set()
    for _ in range(2):
        [ifid] = re.findall(r'ifid: "(.*)"', template_files(template, "tale")["main.wyld"])
        assert ifid == str(uuid.UUID(ifid)).upper()
        ifids.add(ifid)
    assert len(ifids) == 2
    assert not list(Path().iterdir())


@pytest.mark.parametrize("template", sorted(set(TEMPLATES) - {"addition"}))
def test_all_of_a_template_can_be_translated(cli, template):
    cli("new", "tale", f"--{template}")
    assert StoryMessages(check(locate("tale"), tests=False), "fr").left_out == []


@pytest.mark.parametrize("template", ["gamebook", "cards", "journey"])
def test_every_random_game_ends_and_some_but_not_all_are_won(cli, template):
    cli("new", "tale", f"--{template}")
    summary = json.loads(cli("simulate", "tale", "--runs", 60, "--format", "json").stdout)
    reached = {ending for ending, count in summary["endings"].items() if count}
    assert (summary["errors"], "none" in reached) == (0, False)
    assert 0 < summary["wins"] < 60


def test_the_journal_games_transcript_is_the_players_own_notebook(cli):
    cli("new", "tale", "--journal")
    days = [line for day in range(1, 5) for line in ("I looked", f"Entry {day}.")]
    lines = ["Ada Birk", "Ring the {bell}.", *days, "I went to keep", "It rang.", "transcript j"]
    assert cli("play", "tale", "--seed", 1, input="\n".join(lines) + "\n").exit_code == 0
    journal = Path("j.md").read_text(encoding="utf-8")
    in_order = ["Ada Birk", "Ring the {bell}.", "## Day 1", "Entry 1.", "## Day 4", "Entry 4."]
    in_order += ["where it says: *Ring the {bell}.*", "It rang.", "*Ada Birk"]
    assert re.search(".*".join(map(re.escape, in_order)), journal, re.DOTALL), journal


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
    Path("tale/main.wyld").write_text("mine", encoding="utf-8")
    assert cli("new", name).exit_code == 1
    assert [path.read_text("utf-8") for path in Path("tale").iterdir()] == ["mine"]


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
