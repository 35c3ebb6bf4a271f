import os
import subprocess
import sys

import pytest


def test_help_lists_every_command(cli):
    listed = cli("--help").output.partition("Commands:")[2].splitlines()
    assert {line.split()[0] for line in listed if line[2:3].strip()} == {
        *("play", "stories", "new", "lint", "explain", "test", "simulate", "graph", "lsp")
    }


@pytest.mark.parametrize("arguments", [["dance"], ["--seed", "seven"], ["lint"]])
def test_a_bad_command_line_exits_2(cli, arguments):
    assert cli(*arguments).exit_code == 2


def test_a_story_at_fault_exits_1_with_its_place(cli, write):
    result = cli("play", write("story s:\n    let n = 0\n    > {1 / n}"), input="")
    assert result.exit_code == 1
    assert "story.wyld:3:8: error[division-by-zero]" in result.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_one_line():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "wutherwyld", "explain", "syntax"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "No space left" in done.stderr
