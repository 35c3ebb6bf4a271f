"""The page in WebKit, which every iPhone's browser is. Debian's `webkit2gtk-driver` drives it."""

import os
import shutil
import subprocess
from importlib.util import find_spec

import pytest

DRIVER, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
# Selenium's own WebKit driver sets off this warning.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")
DIARY = """
    story diary "The Diary":
        > It’s a long way.
        while true:
            * Walk.
                let miles = openly(d6)
                > You walk {miles} miles.
            * Write.
                let entry = ask("What happened?", "")
                > You wrote: {entry}
"""
# How many copies fit in the storage, of what the page stored and of as many plain letters.
AT_REST = """const [button] = arguments;
const { x, y, width, height } = button.getBoundingClientRect();
const wasAt = button.wasAt;
button.wasAt = y;
return wasAt === y && button.contains(document.elementFromPoint(x + width / 2, y + height / 2));"""
COPIES = """
    const stored = Object.values(localStorage).sort((a, b) => b.length - a.length)[0];
    return [stored, "x".repeat(stored.length)].map((text) => {
        let count = 0;
        try { for (; ; count++) sessionStorage.setItem(count, text); } catch {}
        sessionStorage.clear();
        return count;
    });
"""


@pytest.fixture(scope="module")
def webkit(needs, tmp_path_factory):
    needs(
        DRIVER and XVFB and find_spec("selenium"), "WebKitWebDriver, Xvfb and the `browser` extra"
    )
    from selenium import webdriver

    with subprocess.Popen([XVFB, "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            home = str(tmp_path_factory.mktemp("webkit"))
            own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": home}
            service = webdriver.WebKitGTKService(DRIVER, env={**os.environ, **own})
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                driver.implicitly_wait(20)
                yield driver
        finally:
            screen.terminate()


@pytest.fixture
def diary(cli, write, tmp_path):
    assert cli("publish", write(DIARY), "-o", tmp_path / "page.html").exit_code == 0
    return (tmp_path / "page.html").as_uri()


def find(driver, selector):
    return driver.find_element("css selector", selector)


def press(driver, *names):
    """It waits for the page to bring each button into view, since a click would stop the glide."""
    from selenium.webdriver.support.wait import WebDriverWait

    for name in names:
        button = driver.find_element("xpath", f"//button[starts-with(., '{name}')]")
        WebDriverWait(driver, 20, 0.1).until(
            lambda _, it=button: driver.execute_script(AT_REST, it)
        )
        button.click()


def test_a_game_with_a_reload_and_a_typed_entry(webkit, diary):
    webkit.get(diary)
    press(webkit, "Begin", "Walk.", "Write.")
    short = find(webkit, "textarea").size["height"]
    entry = "It rained, and then it rained. " * 10 + "Zoë came."
    find(webkit, "textarea").send_keys(entry)
    assert find(webkit, "textarea").size["height"] > 1.5 * short
    webkit.refresh()
    press(webkit, "Continue", "Answer")
    assert find(webkit, ".latest .prose").text == f"You wrote: {entry}"
    webkit.refresh()
    press(webkit, "Continue", "Undo", "Undo")
    assert "You walk" in find(webkit, ".latest").text
    assert find(webkit, ".remarks p").text == "Taken back: Write."
    ours, plain = webkit.execute_script(COPIES)
    assert ours == plain


def test_in_another_sites_frame_the_player_is_told_once_that_saves_may_go(webkit, diary, framed):
    webkit.get(framed("no"))
    webkit.switch_to.frame(0)
    press(webkit, "Begin", "Walk.")
    assert "may forget your saves" in find(webkit, ".remarks p").text
    assert find(webkit, ".remarks .plain").text == "Export a save"
    press(webkit, *["Walk."] * 6)
    assert find(webkit, ".remarks").text == ""
    assert find(webkit, ".scroller").get_property("scrollTop") > 0
    webkit.switch_to.default_content()
    assert webkit.execute_script("return scrollY") == 0
