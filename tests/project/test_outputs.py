"""No command puts its output over a file that it did not write, or that was changed since."""

import random
from pathlib import Path

import pytest

from wutherwyld.project.files import locate
from wutherwyld.session.play import Settings
from wutherwyld.terminal.player import play

STORY = """
    ending home
    var steps = 0
    story tale "Tale {edition}":
        while true:
            * On
                steps += 1
            * Stop
                end home
"""
RECORDING = Path("tale/tests/playthroughs/walk.txt")
COMMANDS = {
    "publish": lambda path: ["publish", "tale", "-o", path],
    "simulate": lambda path: ["simulate", "tale", "--runs", 1, "--jobs", 1, "--html", path],
    "test": lambda _: ["test", "tale", "--update"],
}
TYPED = ("transcript", "record", "save")
# How each began when it had no seal.
UNSEALED = {
    "publish": b'<!DOCTYPE html><!-- Made by wutherwyld publish. -->\n<html lang="en" dir="ltr">\n',
    "simulate": b'<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    b'<meta name="viewport" content="width=device-width, initial-scale=1">\n'
    b"<title>Tale: balance</title>\n<style>\n",
    "test": b"== walk\n# Tale\n  - On\n  - Stop\n",
}


@pytest.fixture
def new_edition(write, tmp_path, monkeypatch):
    """Each edition of the story makes every command's output differ."""
    monkeypatch.chdir(tmp_path)
    write('test "walk":\n    play tale\n', RECORDING.with_suffix(".wyld"))
    editions = iter(range(1000))
    return lambda: write(STORY.format(edition=next(editions)), "tale/main.wyld")


@pytest.fixture
def run(cli, new_edition):
    def run(command, path=RECORDING):
        new_edition()
        return cli(*COMMANDS[command](path))

    return run


def content(path):
    return path.read_bytes() if path.is_file() else None


def edited(rng, data):
    lines = data.splitlines(keepends=True) or [b""]
    at = rng.choice([0, len(lines) - 1, len(lines), rng.randrange(len(lines))])
    return b"".join([*lines[:at], rng.choice([b"mine\n", b"x"]), *lines[at:]])


class Sitting:
    """A player whose lines come from a generator, so that files can change between them."""

    attended, encoding = True, "utf-8"

    def __init__(self, lines):
        self._lines = lines

    def ask(self, *_):
        if (line := next(self._lines, None)) is None:
            raise EOFError
        return line

    def show(self, shown):
        pass

    def close(self):
        pass


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_a_command_replaces_just_its_own_unchanged_file(
    cli, run, new_edition, seed
):
    rng, paths = random.Random(seed), [RECORDING, Path("a.json"), Path("b.json")]
    writers = dict.fromkeys(paths)  # of each file that is as it was written

    def steps():
        for _ in range(20):
            path = rng.choice(paths)
            before = {each: content(each) for each in paths}
            fitting = ["test", "publish"] if path == RECORDING else [*TYPED, "publish", "simulate"]
            again = [writers[path]] * 4 if writers[path] in fitting else []
            action = rng.choice([*fitting, *again, "new", "edit", "edit", "delete"])
            if action == "edit":
                path.write_bytes(edited(rng, before[path] or b""))
                writers[path] = None
            elif action == "delete":
                path.unlink(missing_ok=True)
                writers[path] = None
            elif action == "new":
                assert before[path] is None or cli("new", path, "--blank").exit_code == 1
                assert content(path) == before[path]
            else:
                may = before[path] is None or writers[path] == action
                if action in TYPED:
                    yield from ("1", f"{action} {path}")
                else:
                    assert run(action, path).exit_code == (not may)
                assert (content(path) != before[path]) == may, (action, writers[path])
                writers[path] = action if may else writers[path]
            assert all(content(each) == before[each] for each in paths if each != path)
        finished.append(True)

    finished = []
    for _ in range(2):
        new_edition()
        play(locate("tale"), Sitting(steps()), Settings(0))
        # What a player wrote in one sitting is their own in the next.
        writers.update({path: None for path in paths if writers[path] in TYPED})
    assert len(finished) == 2
    assert not list(Path().rglob("*.old*"))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_refusal_names_the_file_and_the_way_on(run, command):
    run(command)
    RECORDING.write_bytes(mine := RECORDING.read_bytes().replace(b"Tale", b"My tale"))
    result = run(command)
    assert (result.exit_code, RECORDING.read_bytes()) == (1, mine)
    assert f"{RECORDING} was not made by `wutherwyld {command}" in result.stderr
    assert "Move or delete it" in result.stderr
    assert "Win rate" not in result.stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_other_line_ends_and_a_byte_order_mark_are_no_change(run, command):
    run(command)
    RECORDING.write_bytes(b"\xef\xbb\xbf" + RECORDING.read_bytes().replace(b"\n", b"\r\n").strip())
    assert run(command).exit_code == 0
    assert b"Tale 1" in RECORDING.read_bytes()
    assert not list(Path().rglob("*.old*"))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_with_no_seal_is_replaced_and_kept(run, command):
    RECORDING.write_bytes(UNSEALED[command])
    Path(f"{RECORDING}.old").write_bytes(b"mine")
    assert run(command).exit_code == run(command).exit_code == 0
    assert b"Tale 1" in RECORDING.read_bytes()
    copies = {path.suffix: path.read_bytes() for path in Path().rglob("*.old*")}
    assert copies == {".old": b"mine", ".old2": UNSEALED[command]}


def test_an_edited_transcript_is_left_and_the_next_gets_another_name(new_edition):
    def lines():
        yield "transcript"
        Path("tale-0.md").write_bytes(b"mine")
        yield from ("transcript", "transcript")

    new_edition()
    play(locate("tale"), Sitting(lines()), Settings(0))
    assert sorted(path.name for path in Path().glob("*.md")) == ["tale-0-2.md", "tale-0.md"]
    assert Path("tale-0.md").read_bytes() == b"mine"
