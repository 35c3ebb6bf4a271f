import os
import shutil
import subprocess
from collections import Counter
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner
from hypothesis import settings

import wutherwyld
from wutherwyld.cli import main

pytest_plugins = ["tests.shared_work"]

settings.register_profile("quick", derandomize=True, database=None, deadline=None)
settings.load_profile("quick")


def pytest_terminal_summary(terminalreporter):
    """A line for each reason to skip. pytest's own `-rs` has one for each test."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.most_common():
        terminalreporter.line(f"{count} skipped: {reason.removeprefix('Skipped: ')}")


@pytest.fixture(autouse=True)
def saves_home(tmp_path, monkeypatch):
    """No test touches the real saves."""
    monkeypatch.setenv("WUTHERWYLD_HOME", str(tmp_path / ".home"))
    return tmp_path / ".home"


@pytest.fixture(scope="session")
def needs():
    """Skip a test that needs more than Python. CI sets WUTHERWYLD_NO_SKIPS, to fail it."""

    def needs(found, what):
        if not found:
            (pytest.fail if os.environ.get("WUTHERWYLD_NO_SKIPS") else pytest.skip)(f"needs {what}")

    return needs


@pytest.fixture(autouse=os.name == "nt")
def what_windows_lacks(tmp_path, monkeypatch):
    """Skip a test when it makes a fifo, or a symbolic link that this user is not allowed."""

    def symlink(target, link, *more, make=os.symlink):
        with suppress(OSError):
            make(target, link, *more)
        # pytest makes links of its own, outside this folder.
        if not os.path.islink(link) and Path(link).absolute().is_relative_to(tmp_path):
            pytest.skip("needs symbolic links")

    monkeypatch.setattr(os, "symlink", symlink)
    monkeypatch.setattr(os, "mkfifo", lambda *_: pytest.skip("needs fifos"), raising=False)


@pytest.fixture
def write(tmp_path):
    def write(text, name="story.wyld"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def load(write):
    return lambda text: wutherwyld.load(write(text))


@pytest.fixture
def start(load):
    return lambda text, seed=0, **more: load(text).start(seed, **more)


@pytest.fixture
def cli():
    def cli(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return cli


@pytest.fixture(scope="session")
def node_running(needs, tmp_path_factory):
    """Starts Node on a script with all that it imports, and with pipes to it and from it."""
    from wutherwyld.web.bundle import bundle

    def node_running(entry):
        needs(shutil.which("node"), "Node.js")
        script, pipe = tmp_path_factory.mktemp("node") / f"{entry.stem}.cjs", subprocess.PIPE
        script.write_text(bundle(entry), encoding="utf-8")
        return subprocess.Popen(["node", script], stdin=pipe, stdout=pipe, encoding="utf-8")

    return node_running
