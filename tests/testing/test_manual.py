"""The examples in docs/testing.md that are not whole stories do what the page says."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "testing.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"^```{language}\n(.*?)^```$", PAGE, re.DOTALL | re.MULTILINE)[1]


def test_the_fault_is_reported_as_shown(cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dearer = re.sub(r"(help\.\s+oil -=) 1", r"\1 2", block("wyld"))
    output = cli("test", write(dearer, "mine.wyld")).output
    for part in block("text").split("...\n"):
        assert part in output


def test_the_playthrough_is_recorded(cli, write):
    tests = write(block("wyld fragment"), "mine/tests/playthroughs/mine.wyld")
    assert cli("test", write(block("wyld"), "mine/main.wyld"), "--update").exit_code == 0
    assert (
        tests.with_suffix(".txt")
        .read_text("utf-8")
        .startswith("== a game at random\n# The Old Mine")
    )
