import os
import subprocess
import sys

import pytest


def test_help_lists_every_command(cli):
    listed = cli("--help").output.partition("Commands:")[2].splitlines()
    assert {line.split()[0] for line in listed if line[2:3].strip()} == {
        *("play", "stories", "new", "lint", "explain", "test", "simulate", "solve", "graph", "lsp"),
        *("format", "proof", "translate", "publish", "write"),
    }


@pytest.mark.parametrize("arguments", [["dance"], ["--seed", "seven"], ["lint"]])
def test_a_bad_command_line_exits_2(cli, arguments):
    assert cli(*arguments).exit_code == 2


def test_a_story_at_fault_exits_1_with_its_place(cli, write):
    result = cli("play", write("story s:\n    let n = 0\n    > {1 / n}"), input="")
    assert result.exit_code == 1
    assert "story.wyld:3:8: error[division-by-zero]" in result.stderr


def test_pipes_carry_every_letter(write):
    story = write('story s:\n    let who = ask("Кто?", "")\n    > 彼は “{who}”')
    usual = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    done = subprocess.run(
        [sys.executable, "-m", "wutherwyld", "play", story],
        input="Зоя\n".encode(),
        capture_output=True,
        env=usual | {"LC_ALL": "C.UTF-8"},
    )
    assert "彼は “Зоя”" in done.stdout.decode()


def test_a_reader_that_stops_early_is_no_error(write):
    story = write("story s:\n    while true:\n        * On")
    command, pipe = [sys.executable, "-m", "wutherwyld", "play", story], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as player:
        player.stdout.close()
        player.stdin.close()
        assert player.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_one_line():
    with open("/dev/full", "wb") as full:
        command = [sys.executable, "-m", "wutherwyld", "explain", "syntax"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "No space left" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_closed_output_is_one_line():
    done = subprocess.run(
        ["sh", "-c", '"$0" -m wutherwyld >&-', sys.executable], stderr=subprocess.PIPE, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "no standard output" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "module", ["click", "wutherwyld.session.play", "wutherwyld.terminal.plain"]
)
def test_ctrl_c_during_an_import_is_no_traceback(module):
    program = f"""if True:
        import signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        class Interrupter:
            def find_spec(name, *_):
                if name == {module!r}:
                    signal.raise_signal(signal.SIGINT)
        sys.meta_path.insert(0, Interrupter)
        from wutherwyld.__main__ import run
        run()
    """
    done = subprocess.run([sys.executable, "-c", program], input="", capture_output=True, text=True)
    assert done.returncode != 0
    assert done.stderr.strip() in ("", "Aborted!")
