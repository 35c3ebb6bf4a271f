"""Several processes give the same result as one, and stop when they are told to."""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from unittest.mock import Mock

import pytest

from wutherwyld.loading.with_tests import load_with_tests
from wutherwyld.project.files import locate
from wutherwyld.search import parallel
from wutherwyld.testing import random_run

MINE = """
    var depth = 0
    panel map:
        | {[1, 2, 3][depth + 1]}
    story s:
        for day in 1..6:
            * Dig
                depth += 1 if d6 > 4 else 0
            * Rest
                if d20 == 1:
                    let share = 1 / depth
"""


@pytest.fixture
def early_shares(monkeypatch):
    """Even a small story's games are shared out, after the first."""
    monkeypatch.setattr(random_run, "_COST_BEFORE_SHARING", 1)


def test_jobs_change_neither_faults_nor_coverage(cli, write, early_shares):
    one, two = (cli("test", write(MINE), "--coverage", "--jobs", jobs).output for jobs in (1, 2))
    assert "2 faults in 200 random games" in one
    assert one == two


def test_a_worker_that_is_not_forked_finds_the_same(write, early_shares, monkeypatch):
    def play():
        story = load_with_tests(locate(write(MINE)))
        findings, _ = random_run.play_random_games(story, 0, 100, 1, lambda _: None)
        return {key: (fault.games, fault.picks) for key, fault in findings.faults.items()}

    def pickled(work, tasks, _):
        yield from map(pickle.loads(pickle.dumps(work)), tasks)

    forked = play()
    monkeypatch.setattr(random_run, "run_tasks", pickled)
    assert forked
    assert play() == forked


def test_a_system_without_processes_uses_one(monkeypatch):
    monkeypatch.setattr(parallel, "ProcessPoolExecutor", Mock(side_effect=PermissionError))
    assert list(parallel.run_tasks(abs, [-1, -2], 2)) == [1, 2]


def test_the_environment_can_set_the_jobs(cli, write, monkeypatch):
    monkeypatch.setenv("WUTHERWYLD_JOBS", "0")
    assert "WUTHERWYLD_JOBS" in cli("test", write(MINE)).stderr


# Each worker says when it begins to import this, long before it is ready for a task.
SLOW_START = """
import multiprocessing, signal, time
from wutherwyld.search.parallel import run_tasks
if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method("spawn")
    try:
        list(run_tasks(time.sleep, [600, 600], 2))
    except KeyboardInterrupt:
        print("interrupted")
else:
    print("starting", flush=True)
    time.sleep(0.3)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group.")
@pytest.mark.parametrize("how", ["Ctrl-C", "kill"])
def test_workers_that_are_still_starting_stop_quietly(write, how):
    command = [sys.executable, write(SLOW_START, "slow.py")]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, start_new_session=True) as parent:
        try:
            parent.stdout.readline()
            os.killpg(parent.pid, signal.SIGINT) if how == "Ctrl-C" else parent.kill()
            output, errors = parent.communicate(timeout=60)  # once no worker holds the pipes
        finally:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)
    if how == "Ctrl-C":
        assert (b"interrupted" in output, errors) == (True, b"")
