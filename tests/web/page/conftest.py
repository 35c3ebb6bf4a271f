"""These tests drive Chromium, through pytest-playwright."""

import shutil
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.web.page.player import Player

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
FERRY = Path(__file__).with_name("ferry")


@pytest.fixture(scope="session", autouse=True)
def _browser_is_installed(needs):
    needs(find_spec("pytest_playwright") and CHROMIUM, "Chromium and the `browser` extra")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": CHROMIUM}


@pytest.fixture(scope="session")
def _windows(browser):
    """A narrow window with a mouse and a keyboard, or a phone. Each is opened when first wanted."""

    @cache
    def window(touch):
        size = {"width": 360, "height": 740}
        window = browser.new_context(viewport=size, reduced_motion="reduce", has_touch=touch)
        window.new_page().goto((FERRY / "boat.svg").as_uri())
        return window

    return window


@pytest.fixture
def context(_windows, request):
    """The tests share a window, since to open one costs more than most of them do."""
    window = _windows(request.node.get_closest_marker("touch") is not None)
    yield window
    for page in window.pages[1:]:
        # Another tab hears of this one's writes only later, and so may clear too soon.
        page.evaluate("try { localStorage.clear(); } catch {}")
        page.close()
    window.pages[0].evaluate("localStorage.clear()")


@pytest.fixture
def publish(cli, tmp_path):
    """Publishes a story, to the same file unless another is named, and gives its address."""

    def publish(story=FERRY, *options, to="page.html"):
        result = cli("publish", story, *options, "-o", tmp_path / to)
        assert result.exit_code == 0, result.output
        return (tmp_path / to).as_uri()

    return publish


@pytest.fixture
def edited_ferry(tmp_path):
    def edited_ferry(old, new):
        folder = shutil.copytree(FERRY, tmp_path / "ferry", dirs_exist_ok=True)
        text = (FERRY / "main.wyld").read_text(encoding="utf-8")
        assert old in text
        (folder / "main.wyld").write_text(text.replace(old, new), encoding="utf-8")
        return folder

    return edited_ferry


@pytest.fixture
def visit(context):
    """Opens an address in a new tab. A test fails if a page throws, logs an error or fetches."""
    trouble = []

    def watch(request):
        if not request.url.endswith(".html") and "?seed" not in request.url:
            trouble.append(request.url)

    def visit(address, script=None):
        page = context.new_page()
        if script:
            page.add_init_script(script)
        page.set_default_timeout(20_000)
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("request", watch)
        page.goto(address)
        return Player(page)

    yield visit
    assert trouble == []


@pytest.fixture
def player(visit, publish):
    """At the first question of the ferry story."""
    return visit(publish()).tap("Begin")
