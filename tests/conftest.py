import os
from contextlib import suppress
from textwrap import dedent

import pytest
from click.testing import CliRunner
from hypothesis import settings

import wutherwyld
from wutherwyld.cli import main

settings.register_profile("quick", derandomize=True, database=None, deadline=None)
settings.load_profile("quick")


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


@pytest.fixture
def symlink(tmp_path_factory):
    """`os.symlink`. It skips the test on a Windows that lets this user make no links."""

    def symlink(target, link):
        if os.name == "nt":
            trial = tmp_path_factory.mktemp("link") / "link"
            with suppress(OSError):
                trial.symlink_to(__file__)
            if not trial.is_symlink():
                pytest.skip("needs symbolic links")
        os.symlink(target, link)

    return symlink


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
