import errno
import os

import pytest

from wutherwyld import Error
from wutherwyld.editor.folder import Changed, Folder, Outside
from wutherwyld.editor.shelf import Shelf
from wutherwyld.project.files import locate


@pytest.fixture
def main(write):
    return write("> Hello.\n", "tale/main.wyld")


def saved(main, old, new):
    folder = Folder(locate(main))
    content, version = folder.read(main.name)
    version = folder.write(main.name, content.decode().replace(old, new).encode(), version)
    assert folder.versions()[main.name] == version
    return main.read_bytes()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_keeps_its_encoding_and_line_ends(main, encoding, end):
    main.write_bytes(f"> Café.{end}> Tea.{end}".encode(encoding))
    assert saved(main, "Tea.\n", "Thé.\n> No.\n") == f"> Café.{end}> Thé.{end}> No.{end}".encode(
        encoding
    )


@pytest.mark.parametrize("typed", ["Чай", "Ã©"])
def test_a_file_whose_encoding_cannot_hold_the_text_becomes_utf_8(main, typed):
    main.write_bytes("> Café.\r\n".encode("windows-1252"))
    assert saved(main, "Café", typed) == f"> {typed}.\r\n".encode()


def test_nothing_replaces_or_removes_a_version_that_it_has_not_seen(main):
    folder = Folder(locate(main))
    _, version = folder.read("main.wyld")
    main.write_text("> Hallo.\n", encoding="utf-8")
    for act in (
        lambda: folder.write("main.wyld", b"x", version),
        lambda: folder.write("main.wyld", b"x", ""),
        lambda: folder.remove("main.wyld", version),
    ):
        with pytest.raises(Changed):
            act()
    assert main.read_text(encoding="utf-8") == "> Hallo.\n"


def test_a_full_disk_leaves_the_file_whole(main, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Error, match=r"main\.wyld cannot be saved: no space left"):
        saved(main, "Hello", "Bye")
    assert [(path.name, path.read_text(encoding="utf-8")) for path in main.parent.iterdir()] == [
        ("main.wyld", "> Hello.\n")
    ]


def test_a_link_out_of_the_story_is_neither_read_nor_written(main, write):
    other = write("secret", "other/a.wyld")
    os.symlink(other, main.with_name("a.wyld"))
    os.symlink(other.parent, main.with_name("out"))
    folder = Folder(locate(main))
    assert list(folder.versions()) == ["main.wyld"]
    for act in (lambda: folder.read("a.wyld"), lambda: folder.write("out/b.wyld", b"", "")):
        with pytest.raises(Outside):
            act()


def test_a_story_of_one_file_has_no_others(write):
    write("secret", "diary.txt")
    folder = Folder(locate(write("> Hello.")))
    assert list(folder.versions()) == ["story.wyld"]
    for act in (lambda: folder.read("diary.txt"), lambda: folder.write("a.png", b"", "")):
        with pytest.raises(Outside):
            act()


def test_a_shelf_holds_the_story_that_is_named_or_else_those_in_the_folder(
    main, write, monkeypatch
):
    monkeypatch.chdir(write("", "second/main.wyld").parents[1])
    write("", "lone.wyld")
    assert [*Shelf(None).stories()] == ["lone", "second", "tale"]
    assert Shelf("tale").stories() == Shelf("tale/main.wyld").stories() == {"tale": locate(main)}
    new = Shelf("new")
    assert new.stories() == {}
    for shelf, name in (
        (new, "other"),
        (Shelf(None), ".."),
        (Shelf(None), "a/b"),
        (Shelf(None), "tale"),
    ):
        with pytest.raises(Error):
            shelf.make(name, {"main.wyld": ""})
    new.make("new", {"main.wyld": "> Hi."})
    assert new.folder("new").read("main.wyld")[0] == b"> Hi."
    with pytest.raises(Error, match="bundled"):
        Shelf("lyretta")
