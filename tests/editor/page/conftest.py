"""These tests drive the editor in Chromium. Most run on both of its hosts."""

import functools
import itertools
import os
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.editor.conftest import FERRY, Server
from tests.web.page.conftest import _browser_is_installed, browser_type_launch_args  # noqa: F401

_NUMBERS = itertools.count()


@pytest.fixture(scope="session")
def server(libraries_home, tmp_path_factory):
    server = Server(libraries_home, tmp_path_factory.mktemp("stories"))
    yield server
    server.kill()


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Site:
    """Served from a path of a plain static host."""

    def __init__(self, home, top):
        self.top, self.folder, self.port = top, top / "some" / "path", 0
        command = [sys.executable, "-m", "wutherwyld", "write", "--site", self.folder]
        subprocess.run(command, env=os.environ | {"WUTHERWYLD_HOME": str(home)}, check=True)
        self.start()

    def start(self):
        handler = functools.partial(_Quiet, directory=self.top)
        self.host = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self.port = self.host.server_port
        self.address = f"http://127.0.0.1:{self.port}/some/path/"
        threading.Thread(target=self.host.serve_forever, daemon=True).start()

    def kill(self):
        self.host.shutdown()
        self.host.server_close()


@pytest.fixture(scope="session")
def site(libraries_home, tmp_path_factory):
    site = Site(libraries_home, tmp_path_factory.mktemp("host"))
    yield site
    site.kill()


@pytest.fixture(params=["server", "site"])
def host(request):
    return request.getfixturevalue(request.param)


class Writer:
    """One tab of the editor."""

    def __init__(self, page):
        self.page = page
        self.game = page.frame_locator(".game iframe")

    def press(self, *names):
        for name in names:
            sorts = [
                self.page.get_by_role(role, name=name, exact=True)
                for role in ("button", "menuitem", "tab")
            ]
            sorts[0].or_(sorts[1]).or_(sorts[2]).last.click()
        return self

    def sees(self, text, where="body"):
        self.page.locator(where, has_text=text).first.wait_for()
        return self

    def plays(self, text):
        self.game.locator("body", has_text=text).wait_for()
        return self

    def pick(self, label):
        # With no count of clicks, so that it is not taken for half of a double tap.
        self.game.locator(".option", has_text=label).dispatch_event("click")
        return self

    def start(self, template, name):
        self.page.get_by_role("button", name=template).click()
        self.page.keyboard.type(f"{name}\n")
        self.page.locator(".text .cm-content").wait_for()
        return self

    def paste(self, text):
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+v")
        return self

    def select(self, words):
        self.page.keyboard.press("ControlOrMeta+Shift+F")
        self.page.get_by_role("textbox", name="Find", exact=True).fill(words)
        self.page.locator("dialog .list button").first.click()
        self.page.locator(".cm-content:focus").wait_for()
        return self

    def replace(self, old, new):
        self.select(old).page.keyboard.insert_text(new)
        return self

    @property
    def text(self):
        self.page.locator(".text .cm-content").focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.press("ControlOrMeta+c")
        return self.page.evaluate("navigator.clipboard.readText()")

    def downloads(self, *names):
        with self.page.expect_download() as download:
            self.press(*names)
        return download.value.path()


@pytest.fixture
def tab(browser):
    """Opens an address. A test fails if a page throws, or fetches from another host."""
    permissions = ["clipboard-read", "clipboard-write"]
    context = browser.new_context(viewport={"width": 1440, "height": 900}, permissions=permissions)
    context.set_default_timeout(60_000)
    trouble = []
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on(
        "request",
        lambda it: it.url.startswith(("http://127.0.0.1:", "file:")) or trouble.append(it.url),
    )

    def tab(address, script=None):
        page = context.new_page()
        if script:
            page.add_init_script(script)
        page.goto(address)
        return Writer(page)

    yield tab
    context.close()
    assert trouble == []


@pytest.fixture
def writing(tab):
    """A new story with some text, on a host."""

    def writing(host, text=FERRY, script=None):
        writer = tab(host.address, script).start("An empty page", name := f"tale {next(_NUMBERS)}")
        writer.file = host.folder / name / "main.wyld"
        return writer.paste(text).sees("Saved", ".saving")

    return writing
