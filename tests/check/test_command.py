"""`wutherwyld lint`: its formats, its exit status, and how it draws a place."""

import json

import pytest

from wutherwyld.check.lint import lint
from wutherwyld.check.packages import read_file
from wutherwyld.diagnostics.render import render
from wutherwyld.diagnostics.source import Source
from wutherwyld.project.files import locate
from wutherwyld.syntax.declarations import parse_file

SOUND = "story tale:\n    > The road begins.\n"
DOUBTFUL = SOUND + "scene cellar\n"
FAULTY = SOUND + "    play cellar\n"


@pytest.fixture(autouse=True)
def _beside_the_story(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("story", "statuses"), [(SOUND, [0, 0]), (DOUBTFUL, [0, 1]), (FAULTY, [1, 1])]
)
@pytest.mark.parametrize("format_", ["text", "json", "github"])
def test_exit_status(cli, write, story, statuses, format_):
    runs = (cli("lint", write(story), "--format", format_, *more) for more in ([], ["--strict"]))
    assert [run.exit_code for run in runs] == statuses


def test_json(cli, write):
    result = cli("lint", write(FAULTY + "scene celler"), "missing.wyld", "--format", "json")
    missing, unknown = json.loads(result.stdout)
    assert (missing["file"], missing["line"], missing["code"]) == ("missing.wyld", 1, "no-story")
    assert unknown == {
        "file": "story.wyld",
        "line": 3,
        "column": 10,
        "severity": "error",
        "code": "unknown-name",
        "message": "Nothing is called `cellar`. Did you mean `celler`?",
    }


def test_github_annotations_cannot_be_broken_out_of(cli, write):
    result = cli("lint", write(SOUND + "    * [100%0A] Go", "a,b.wyld"), "--format", "github")
    (line,) = result.stdout.splitlines()
    assert line.startswith("::error file=a%2Cb.wyld,line=3,col=7,title=unknown-tag::[100%250A] ")


@pytest.mark.parametrize("marked_by", [".git", "GITHUB_WORKSPACE"])
@pytest.mark.parametrize(("folder", "name"), [("games/bog", "main.wyld"), ("docs", "../games/bog")])
def test_github_paths_start_at_the_repositorys_root(
    cli, write, tmp_path, monkeypatch, marked_by, folder, name
):
    write(FAULTY, "repository/games/bog/main.wyld")
    write("", "repository/docs/index.md")
    if marked_by == ".git":
        write("", "repository/.git")
    else:
        monkeypatch.setenv(marked_by, str(tmp_path / "repository"))
    monkeypatch.chdir(tmp_path / "repository" / folder)
    assert "file=games/bog/main.wyld," in cli("lint", name, "--format", "github").stdout


def test_an_error_in_a_shared_story_is_told_once(cli, write, tmp_path):
    write(FAULTY, "base.wyld")
    write('use "base"', "one.wyld")
    write('use "base"', "two.wyld")
    assert len(json.loads(cli("lint", tmp_path, "--format", "json").stdout)) == 1


def test_a_file_of_scenes_that_another_story_uses_has_something_to_play(cli, write, tmp_path):
    write("scene cellar", "scenes.wyld")
    write('use "scenes"\n' + FAULTY)
    assert cli("lint", "--strict", tmp_path).exit_code == 0
    assert "nothing-to-play" in cli("lint", "scenes.wyld").stdout


def test_deep_gives_a_test_that_replays_the_fault(cli, write):
    story = "story tale:\n  * Wait\n  * Share\n    let friends = d6 - 1\n    > {6 / friends}\n"
    assert cli("lint", "--strict", write(story)).exit_code == 0
    (found,) = json.loads(cli("lint", "--deep", write(story), "--format", "json").stdout)
    assert (found["code"], found["line"]) == ("division-by-zero", 5)
    replay = found["message"][found["message"].index('test "') :]
    assert "division-by-zero" in cli("test", write(story + replay), "--runs", 0).output


def test_deep_does_not_repeat_what_is_already_explained(cli, write):
    story = write("story tale:\n    if d6 > 6:\n        pass\nscene cellar:\n    > Drips.")
    found = json.loads(cli("lint", "--deep", story, "--format", "json").stdout)
    assert [d["code"] for d in found] == ["never-true", "never-reached"]


def test_not_reached_fails_strict_and_can_be_silenced(cli, write):
    rare = "story tale:\n    if d1000000 == 1:{}\n        pass"
    assert cli("lint", "--deep", "--strict", write(rare.format(""))).exit_code == 1
    silenced = write(rare.format("  # lint: ignore not-reached"))
    assert cli("lint", "--deep", "--strict", silenced).exit_code == 0
    assert cli("lint", "--strict", silenced).exit_code == 0


def test_an_editor_can_supply_text_that_is_not_saved(write, tmp_path):
    home, new = locate(write(FAULTY, "tale/main.wyld")), tmp_path / "tale" / "new.wyld"

    def read(path, tests):
        unsaved = Source(str(path), "scene cellar\nscene attic")
        return parse_file(unsaved) if path == new else read_file(path, tests)

    (found,) = lint(home, read=read, unsaved=[new]).diagnostics
    assert (found.file, found.line, found.code) == (str(new), 2, "never-reached")


@pytest.mark.parametrize(
    ("line", "quoted", "underline"),
    [
        ("\t> a\t{oops}", "    > a    {oops}", "            ^^^^"),
        (" > 森の{名前}", " > 森の{名前}", "        ^^^^"),
        (" > cafe\u0301 {oops}", " > cafe\u0301 {oops}", "         ^^^^"),
        (" > \x1b[2J{oops}", " > \ufffd[2J{oops}", "        ^^^^"),
        (
            f" > {'a' * 5000}{{oops}}{'b' * 5000}",
            f"...{'a' * 29}{{oops}}{'b' * 47}...",
            f"{' ' * 33}^^^^",
        ),
    ],
    ids=["tabs", "wide", "combining", "control", "long"],
)
def test_the_underline_stands_under_the_place(findings, line, quoted, underline):
    (found,) = findings(f"story tale:\n{line}")
    assert render(found).split("\n")[1:3] == [f"    2 | {quoted}", f"      | {underline}"]
