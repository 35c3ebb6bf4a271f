"""A folder that a release's terminal player wrote opens through the command line."""

import os
import re
import shutil
from zlib import crc32

import pytest

from tests.released import archive
from tests.released.comparing import same, same_journal


@pytest.fixture(params=archive.VERSIONS)
def version(request):
    return request.param


@pytest.fixture
def recorded(version):
    return archive.recording(version, "home")


@pytest.fixture
def frozen(unpacked, version, saves_home):
    """The frozen Lyretta, with the folder where the release kept the saves of a story's path."""
    story = (unpacked(version) / "stories" / "lyretta").resolve()
    folder = f"lyretta-{crc32(os.fsencode(story)):08x}"
    shutil.copytree(unpacked(version) / "home" / "lyretta", saves_home / folder)
    return story


@pytest.fixture
def bundled(unpacked, version, saves_home):
    shutil.copytree(unpacked(version) / "home", saves_home)
    return "lyretta"


@pytest.fixture
def answers(cli):
    """Plays one sitting, and gives what was shown after each group of lines."""

    def answers(story, *flags, groups):
        # Asking for this save prints its name, which marks the end of each group.
        typed = "".join(f"{group}\n/restore endofgroup\n" for group in groups)
        result = cli("play", story, "--plain", *flags, input=typed)
        assert result.exit_code == 0, result.output
        parts = re.split(r"(?:.*endofgroup.*\n)+", result.output)
        assert len(parts) == len(groups) + 1, result.output
        return parts[:-1]

    return answers


def words(text):
    return " ".join(re.findall(r"\w+", text))


def test_each_save_opens_at_its_question_with_its_past(answers, frozen, recorded):
    saves = recorded["saves"]
    groups = [f"/restore {name}\n/record" for name in saves]
    _, *shown = answers(frozen, groups=["/seed", *groups])
    for (name, save), text in zip(saves.items(), shown, strict=True):
        prose = [said for kind, said in save["screen"]["events"] if kind == "prose"]
        for said in prose + [label for label, _ in save["screen"]["options"]]:
            assert words(said) in words(text), f"after `restore {name}`:\n{text}"
        same(save["choices"], re.findall(r"(?m)^ +(choose .*)", text), f"the past of `{name}`")


def test_each_save_opens_in_the_bundled_game(answers, bundled, recorded, unpacked, version):
    saves = recorded["saves"]
    [numbers] = saves["autosave"]["state"]
    groups = [f"/restore {name}\n/seed\n/print {numbers}" for name in saves]
    shown = answers(bundled, "--set", "gold += 0", groups=groups)
    for (name, save), text in zip(saves.items(), shown, strict=True):
        assert str(save["seed"]) in text, f"after `restore {name}`:\n{text}"
        # A scene that starts again may take back a number, but never the day.
        path = unpacked(version) / "home" / save.get("file", f"lyretta/saves/{name}.toml")
        day, *others = archive.load(bundled).restore(path).value(numbers)
        assert day == save["state"][numbers][0]
        assert str([day, *others]) in text, f"after `restore {name}`:\n{text}"


def test_the_saves_are_listed_and_the_endings_are_remembered(answers, bundled, recorded):
    ending, listed = answers(bundled, "--load", "finished", groups=["", "/saves"])
    assert "by the ford" in listed
    assert "Endings found: 2 of" in ending
    assert "(new)" not in ending
    for title in recorded["endings"]:
        assert title in ending


@pytest.mark.parametrize("version", archive.VERSIONS[1:])  # the first kept no journals
@pytest.mark.parametrize("story", ["frozen", "bundled"])
def test_each_journal_is_whole(answers, request, story, version, recorded, tmp_path):
    saves = recorded["saves"]
    groups = [f"/restore {name}\n/transcript {tmp_path / name}" for name in saves]
    answers(request.getfixturevalue(story), groups=["/seed", *groups])
    for name, save in saves.items():
        journal = (tmp_path / f"{name}.md").read_text("utf-8")
        if story == "bundled":
            same_journal(save["journal"], journal)
        else:
            assert journal == save["journal"], name


def test_undo_goes_back_to_the_start_of_each_save(answers, frozen, recorded):
    for name, save in recorded["saves"].items():
        _, shown = answers(frozen, "--load", name, groups=["/seed", "/undo 9999"])
        assert f"Undone: {len(save['choices'])} steps." in shown, name


def test_in_the_bundled_game_undo_goes_back_to_where_the_save_opened(answers, bundled, recorded):
    """The moves before that were made in other scenes, so they cannot be played again."""
    for name in recorded["saves"].keys() - {"finished"}:
        groups = ["/look", "/undo", "1\n/undo 9999", "/look"]
        opened, refused, moved, back = answers(bundled, "--load", name, groups=groups)
        assert "There is nothing to undo." in refused, name
        assert "Undone." in moved, name
        assert opened.endswith(back), name
