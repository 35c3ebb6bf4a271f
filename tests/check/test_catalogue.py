"""The catalogue is whole, its examples are true, and the docs page follows it.

Run this file as a script to bring the page up to date.
"""

import json
from pathlib import Path

import pytest

import wutherwyld
from wutherwyld.diagnostics.catalogue import as_markdown, catalogue
from wutherwyld.diagnostics.codes import Code

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "diagnostics.md"
END_OF_PREFACE = "-->\n\n"

SAVERS = {
    "": lambda path, text: path.write_text(text, encoding="utf-8"),
    "Windows-1252": lambda path, text: path.write_text(text, encoding="cp1252"),
    "UTF-16 with no byte order mark": lambda path, text: path.write_text(text, "utf-16-le"),
}
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
BESIDE = {
    "cart.png": PNG,
    "scan.png": PNG + bytes(2_000_000),
    "pointer.png": b"version https://git-lfs.github.com/spec/v1\n",
    "rain.ogg": b"OggS\0",
    "rain.mp3": b"ID3\4\0",
}
OTHER_WARNINGS = ("not-reached", "bad-translation", "missing-insertion")
NEED_A_HUNT = ("not-reached", "always-broken", "endless-game")


def met_in_play(path):
    story = wutherwyld.load(path)
    try:
        for seed in range(12):
            story.start(seed)
    except wutherwyld.StoryError as error:
        return [(d.code, d.severity) for d in error.diagnostics]
    return []


def current_page():
    preface = PAGE.read_text(encoding="utf-8").partition(END_OF_PREFACE)[0]
    return preface + END_OF_PREFACE + as_markdown()


@pytest.mark.parametrize("code", catalogue())
def test_examples(code, tmp_path, write, cli):
    entry, path = catalogue()[code], tmp_path / "story.wyld"
    if entry.base:
        write(entry.base, "base.wyld")
    for name in filter(None, entry.beside.split(" and ")):
        (tmp_path / name).write_bytes(BESIDE[name])

    def found(text, saved_as=""):
        path.unlink(missing_ok=True)
        if saved_as == "a link to itself":
            path.symlink_to(path)
        else:
            SAVERS[saved_as](path, entry.story or text)
        if entry.story:
            write(text, "translations/story.fr.po")
        if code == "test-failed":
            return [(code, "error")] * cli("test", path, "--runs", 0).output.count(f"[{code}]")
        if entry.section == "play" and code not in NEED_A_HUNT:
            return met_in_play(path)
        result = cli("lint", path, "--format", "json", *["--deep"] * (code in NEED_A_HUNT))
        return [(d["code"], d["severity"]) for d in json.loads(result.stdout)]

    is_warning = entry.section == "warnings" or code in OTHER_WARNINGS
    assert found(entry.faulty, entry.saved_as) == [(code, "warning" if is_warning else "error")]
    assert found(entry.mended) == []


def test_the_codes_are_those_of_the_catalogue():
    assert set(Code) == set(catalogue())


def test_a_code_is_a_plain_string(findings):
    (found,) = findings("story tale:\n    play nothing")
    assert repr(found.code) == "'unknown-name'"


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == current_page(), f"run {__file__}"


def test_the_page_opens_with_real_output(write, cli, monkeypatch):
    monkeypatch.chdir(write(catalogue()["unknown-name"].faulty, "ford.wyld").parent)
    assert cli("lint", "ford.wyld").output in PAGE.read_text(encoding="utf-8")


@pytest.mark.parametrize("asked", ["dry-menu", "DRY-MENU", "warning[dry-menu]:"])
def test_explain_shows_both_examples(cli, asked):
    result = cli("explain", asked)
    assert result.exit_code == 0
    assert result.output.count("* [once] Ask her name") == 2
    assert "# lint: ignore dry-menu" in result.output


def test_explain_lists_every_code(cli):
    listed = {line.split()[0] for line in cli("explain").output.splitlines() if line[:1] == " "}
    assert listed == set(catalogue())


def test_explain_offers_the_nearest_code(cli):
    result = cli("explain", "bare-prise")
    assert result.exit_code == 2
    assert "Did you mean `bare-prose`?" in result.stderr


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8", newline="\n")
