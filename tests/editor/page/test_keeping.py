"""Never lose a word."""

import gzip
import json
import sys
import zipfile
from pathlib import Path

import pytest

from tests.editor.conftest import FERRY
from tests.editor.test_engine import zipped

FIXTURE = Path(__file__).with_name("database_1.json")
# While `window.isFull` is set, the browser's storage refuses whatever is put in it.
FILLABLE = """const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...values) {
    if (window.isFull) throw new DOMException("Full", "QuotaExceededError");
    return put.apply(this, values);
};"""
STORES = """async (stores) => {
    const keys = { stories: "name", files: ["story", "name"] };
    Object.assign(keys, { drafts: ["story", "name", "tab"], versions: ["story", "name", "time"] });
    const revived = (_, value) => (Array.isArray(value) ? new Uint8Array(value) : value);
    const request = indexedDB.open("wutherwyld-editor", 1);
    request.onupgradeneeded = () => {
        for (const [name, keyPath] of Object.entries(keys)) {
            const store = request.result.createObjectStore(name, { keyPath });
            for (const row of stores[name]) store.put(JSON.parse(JSON.stringify(row), revived));
        }
    };
    await new Promise((resolve) => { request.onsuccess = resolve; });
    request.result.close();
}"""
# For what needs no game, since Python is slow to start in a browser.
NO_ENGINE = "window.Worker = class { postMessage() {} };"


def on_disk(writer, words):
    for _ in range(400):
        if words in writer.file.read_text(encoding="utf-8"):
            return True
        writer.page.wait_for_timeout(50)
    return False


def test_a_change_on_disk_appears_and_what_it_replaced_can_be_brought_back(server, writing):
    writer = writing(server).plays("The ferryman")
    writer.file.write_bytes(
        FERRY.replace("ferryman", "boatman").replace("\n", "\r\n").encode("utf-8-sig")
    )
    writer.plays("The boatman").replace("a heron", "a héron (")
    writer.replace("goto far_bank", "goto (").sees("mistake").sees("Saved", ".saving")
    assert writer.file.read_bytes() == writer.text.replace("\n", "\r\n").encode("utf-8-sig")
    writer.press("More", "Earlier versions of this file").page.get_by_text(
        "changed elsewhere"
    ).click()
    assert writer.press("Bring this back").plays("The ferryman").text == FERRY


def test_two_tabs_follow_each_other_and_a_clash_keeps_both(host, writing, tab):
    one = writing(host, script=NO_ENGINE + FILLABLE)
    two = tab(one.page.url, NO_ENGINE)
    one.replace("a heron", "a stork")
    two.sees("a stork")
    # The first tab cannot save until the second has.
    one.page.route("**/file?*", lambda route: route.abort())
    one.page.evaluate("window.isFull = true")
    one.replace("Reeds", "Mud").sees("Not saved")
    two.replace("Reeds", "Sand").sees("Saved", ".saving")
    one.page.unroute("**/file?*")
    one.page.evaluate("window.isFull = false")
    one.sees("Both versions are safe").press("Compare and choose").sees("Sand", "dialog")
    one.press("Keep mine")
    two.sees("Mud, and a stork")
    one.press("More", "Earlier versions of this file").page.get_by_text("From elsewhere").click()
    one.press("Bring this back")
    two.sees("Sand, and a stork")


def test_a_killed_server_loses_nothing_even_when_the_tab_is_closed(serve, writing, tab):
    server = serve()
    writer = writing(server).pick("Pay.").plays("a heron")
    server.kill()
    writer.replace("a heron", "a stork").sees("is not running").sees("Not saved")
    server.start()
    assert on_disk(writer.plays("a stork"), "a stork")
    server.kill()
    address = writer.replace("a stork", "an egret").sees("Not saved").page.url
    writer.page.close()
    server.start()
    again = tab(address).sees("an egret")
    again.file = writer.file
    assert on_disk(again, "an egret")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on a process's files")
def test_a_full_disk_says_so_and_the_text_is_saved_when_there_is_room(serve, writing):
    import resource

    server = serve()
    writer = writing(server)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY))
    writer.replace("a heron", "a stork").sees("main.wyld cannot be saved").plays("The ferryman")
    assert writer.file.read_text(encoding="utf-8") == FERRY
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert on_disk(writer, "a stork")


def test_a_full_browser_says_so_and_still_gives_a_copy(site, writing):
    writer = writing(site, script=NO_ENGINE + FILLABLE).sees("No backup yet")
    writer.page.evaluate("window.isFull = true")
    writer.replace("a heron", "a stork").sees("no more room").sees("only in this tab")
    with zipfile.ZipFile(writer.downloads("Download a copy")) as copy:
        assert b"a stork" in copy.read(f"{writer.file.parent.name}/main.wyld")
    writer.page.evaluate("window.isFull = false")
    writer.sees("Saved in this browser").page.reload()
    writer.sees("a stork")


def test_a_renamed_and_deleted_file_comes_back(host, writing):
    writer = writing(host, script=NO_ENGINE).press("Add a file", "A new story file")
    writer.page.keyboard.type("Extra\n")
    writer.sees("Extra.wyld", ".text h2").page.locator(".text .cm-content").fill("# Keep me.")
    writer.press("More for Extra.wyld", "Rename").page.keyboard.type("MAIN\n")
    writer.sees("already something called").page.get_by_label("Its new name").fill("notes/b")
    writer.press("Rename").sees("notes/b.wyld", ".text h2").press("More for notes/b.wyld", "Delete")
    writer.sees("main.wyld", ".text h2").press("More", "Deleted files")
    writer.page.locator("dialog").get_by_text("notes/b.wyld").click()
    assert writer.press("Bring this back").sees("notes/b.wyld", ".text h2").text == "# Keep me."


def test_zips_come_and_go_whole_and_a_bad_one_changes_nothing(site, tab, tmp_path):
    files = {
        "tale/main.wyld": FERRY.replace(
            "> The ferryman", 'picture "a.svg", "Café"\n    > The ferryman'
        )
        .replace("\n", "\r\n")
        .encode("windows-1252"),
        "tale/a.svg": b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    }
    writer = tab(site.address)

    def bring(data):
        (tmp_path / "tale.zip").write_bytes(data)
        with writer.page.expect_file_chooser() as chooser:
            writer.press("Open a zip or a .wyld file")
        chooser.value.set_files(tmp_path / "tale.zip")
        return writer

    bring(bytes(50_000_001)).sees("tale.zip is over 50 MB")
    bring(zipped(files)[:-30]).sees("tale.zip is not a zip, or it is damaged")
    bring(zipped(files)).game.get_by_alt_text("Café").wait_for()
    with zipfile.ZipFile(writer.downloads("More", "Download the story as a zip")) as copy:
        assert {name: copy.read(name) for name in copy.namelist()} == files


def test_the_site_is_small_and_works_offline_after_one_visit(site, writing):
    files = (path for path in site.folder.rglob("*") if path.is_file())
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 10_000_000
    writer = writing(
        site, script=f"if (!sessionStorage.seen) {{ sessionStorage.seen = 1; {NO_ENGINE} }}"
    )
    writer.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    site.kill()
    try:
        writer.page.reload()
        writer.sees("ferryman").replace("ferryman", "boatman").plays("The boatman").press(
            "Map"
        ).sees("Drowned", ".canvas")
    finally:
        site.start()


def test_the_first_format_of_the_database_opens_whole(site, tab):
    blank = tab(f"{site.address}icon.svg")
    blank.page.evaluate(STORES, json.loads(FIXTURE.read_text(encoding="utf-8")))
    writer = tab(site.address, NO_ENGINE).sees("Deleted stories").sees("No backup yet")
    writer.page.get_by_role("link", name="ferry").click()
    assert "typed, and never saved" in writer.sees("Saved in this browser").text
    with zipfile.ZipFile(writer.downloads("More", "Download the story as a zip")) as copy:
        assert copy.read("ferry/a.png") == b"\x89PNG"
        assert copy.read("ferry/more.wyld") == b"# Caf\xe9\r\n"
    writer.press("More", "Deleted files").sees("# Once here.", "dialog")
