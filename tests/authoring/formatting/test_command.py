import os
import shutil
import stat
import subprocess
import sys

import pytest

from wutherwyld.authoring.formatting import files

MESSY = "story s:\n\t> Café\n\t> au lait.\n"
TIDY = "story s:\n    > Café au lait.\n"


def test_it_formats_every_file_of_a_story_and_says_which(cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main, test = write(MESSY, "bog/main.wyld"), write("var  x=1", "bog/tests/x.wyld")
    tidy = write("var y = 1\n", "bog/y.wyld")
    stamp = tidy.stat()
    result = cli("format", "bog", "bog/main.wyld")
    assert result.output.replace(os.sep, "/").splitlines() == [
        "Changed bog/main.wyld",
        "Changed bog/tests/x.wyld",
        "2 of 3 files changed.",
    ]
    assert (result.exit_code, main.read_text("utf-8"), test.read_text("utf-8")) == (
        0,
        TIDY,
        "var x = 1\n",
    )
    assert (tidy.stat().st_mtime_ns, tidy.stat().st_ino) == (stamp.st_mtime_ns, stamp.st_ino)


def test_a_named_file_is_formatted_alone_and_a_used_story_is_not(cli, write):
    used = write("var  z=1", "rules.wyld")
    main, other = write(MESSY, "bog/main.wyld"), write('use  "../rules.wyld"', "bog/x.wyld")
    cli("format", other)
    assert other.read_text("utf-8") == 'use "../rules.wyld"\n'
    assert (main.read_text("utf-8"), used.read_text("utf-8")) == (MESSY, "var  z=1")


@pytest.mark.parametrize(("text", "status"), [(MESSY, 1), (TIDY, 0)])
def test_check_writes_nothing(cli, write, text, status):
    path = write(text)
    assert cli("format", "--check", path).exit_code == status
    assert path.read_text("utf-8") == text


def test_diff_prints_a_patch_and_writes_nothing(cli, write, monkeypatch):
    path = write("var x=1")
    monkeypatch.chdir(path.parent)
    result = cli("format", "--diff", path)
    assert result.stdout == (
        "--- story.wyld\n+++ story.wyld\n@@ -1 +1 @@\n"
        "-var x=1\n\\ No newline at end of file\n+var x = 1\n"
    )
    assert (result.exit_code, path.read_text("utf-8")) == (0, "var x=1")
    assert cli("format", "--diff", "--check", path).exit_code == 1


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_the_patch_makes_the_file_that_format_would(cli, write, needs, tmp_path, end, encoding):
    path = write("", "my bog/a story.wyld")
    path.write_bytes(f"# \x07\n{MESSY}".replace("\n", end).encode(encoding))
    command = [sys.executable, "-m", "wutherwyld", "format", "--diff", "my bog"]
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    patch = subprocess.run(command, cwd=tmp_path, env=narrow, capture_output=True).stdout
    assert patch.startswith(b"--- my bog/a story.wyld\t\n")
    assert f"Café au lait.{end}".encode(encoding.removesuffix("-sig")) in patch
    needs(shutil.which("git"), "git")
    apply = ["git", "-c", "core.autocrlf=false", "apply", "-p0"]
    subprocess.run(apply, cwd=tmp_path, input=patch, check=True)
    assert path.read_bytes() == f"# \x07\n{TIDY}".replace("\n", end).encode(encoding)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gbk", "story s:\n  > 她推开\n  > 大门。\n"),
        ("cp866", "story s:\n  > Там река\n  > и вода\n"),
    ],
)
def test_a_file_whose_letters_a_wrong_guess_would_damage_is_left(cli, write, encoding, text):
    path = write("")
    path.write_bytes(text.encode(encoding))
    result = cli("format", path)
    assert (result.exit_code, path.read_bytes()) == (1, text.encode(encoding))
    assert "could damage its letters" in result.stderr


def test_a_file_that_is_saved_meanwhile_is_left(cli, write, monkeypatch):
    path, check = write(MESSY), files.check
    monkeypatch.setattr(files, "check", lambda *a, **k: write("# Mine.") and check(*a, **k))
    assert "changed while it was being formatted" in cli("format", path).stderr
    assert path.read_bytes() == b"# Mine."


@pytest.mark.parametrize("line", ["x = = 1", "> {oops", "Hello there", "\tpass"])
def test_a_syntax_error_leaves_that_file_with_lints_message(cli, write, line):
    text = f"scene a:\n  pass\n  {line}\n"
    main, faulty = write(MESSY + "\tplay a\n", "bog/main.wyld"), write(text, "bog/a.wyld")
    result = cli("format", main.parent)
    assert (result.exit_code, faulty.read_text("utf-8")) == (1, text)
    assert "error[" in result.stderr
    assert result.stderr in cli("lint", faulty).stdout
    assert main.read_text("utf-8").startswith(TIDY)


def test_a_wrong_name_does_not_stop_it(cli, write):
    path = write("story s:\n  play nowhere\n")
    assert cli("format", path).exit_code == 0
    assert path.read_text("utf-8") == "story s:\n    play nowhere\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "utf-8"),
        ("\ufeff", "utf-8"),
        ("\ufeff", "utf-16-be"),
        ("\ufeff", "utf-32-le"),
        ("", "cp1252"),
    ],
)
def test_a_file_is_saved_as_it_was(cli, write, end, mark, encoding):
    path = write("")
    path.write_bytes((mark + MESSY.replace("\n", end)).encode(encoding))
    assert cli("format", path).exit_code == 0
    assert path.read_bytes() == (mark + TIDY.replace("\n", end)).encode(encoding)
    assert cli("format", "--check", path).exit_code == 0


@pytest.mark.parametrize("symbolic", [True, False])
def test_a_file_keeps_its_mode_and_its_link(cli, write, tmp_path, symbolic):
    real, linked = write(MESSY, "real/story.wyld"), tmp_path / "linked.wyld"
    real.chmod(0o750)
    mode = stat.S_IMODE(real.stat().st_mode)
    (os.symlink if symbolic else os.link)(real, linked)
    cli("format", linked)
    assert (real.read_text("utf-8"), stat.S_IMODE(real.stat().st_mode)) == (TIDY, mode)
    assert linked.samefile(real)
    assert linked.is_symlink() == symbolic


@pytest.mark.parametrize(("hard_link", "failing_call"), [(False, 1), (True, 1), (True, 2)])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(
    cli, write, tmp_path, monkeypatch, hard_link, failing_call
):
    path, calls = write(MESSY, "bog/story.wyld"), []
    if hard_link:
        os.link(path, tmp_path / "other")

    def fsync(handle):
        calls.append(handle)
        if len(calls) == failing_call:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    result = cli("format", path)
    assert result.exit_code == 1
    assert "is left as it was: no space left on device." in result.stderr
    assert (path.read_text("utf-8"), os.listdir(path.parent)) == (MESSY, ["story.wyld"])


def test_a_missing_story_is_reported_and_the_rest_are_formatted(cli, write, tmp_path):
    path = write(MESSY)
    result = cli("format", tmp_path / "nothing", path)
    assert (result.exit_code, path.read_text("utf-8")) == (1, TIDY)
    assert "no-story" in result.stderr
