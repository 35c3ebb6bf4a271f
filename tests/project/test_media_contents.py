"""What a picture's or a sound's file really holds."""

import pytest

import wutherwyld

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
SVG = b'<?xml version="1.0"?>\n<!-- A gate -->\n<svg xmlns="http://www.w3.org/2000/svg"/>'
POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"


@pytest.fixture
def story(write, tmp_path):
    def story(name, data):
        (tmp_path / name).write_bytes(data)
        return write(f'story s:\n    {"sound" if "rain" in name else "picture"} "{name}", ""')

    return story


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("gate.png", POINTER, "Git LFS pointer"),
        ("gate.svg", POINTER, "Git LFS pointer"),
        ("rain.mp3", POINTER, "Git LFS pointer"),
        ("gate.png", b"", "empty"),
        ("gate.jpg", HEIC, "really a .heic file"),
        ("gate.png", b"<html>Not found</html>", "does not hold a picture"),
        ("rain.mp3", b"<html>Not found</html>", "does not hold a sound"),
        ("rain.mp3", PNG, "really a .png file"),
        ("gate.svg", PNG, "not an SVG"),
        ("gate.svg", b"<svg></svg>", "xmlns"),
        ("rain.mp3", b"OggS\0", "iPhones"),
        ("gate.png", PNG + bytes(3_000_000), "3.0 MB"),
    ],
    ids=range(12),
)
def test_lint_names_it(story, cli, name, data, cause):
    output = cli("lint", story(name, data)).output
    assert cause in output
    assert "1 warning." in output


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("gate.png", PNG),
        ("gate.jpg", PNG),
        ("gate.svg", SVG),
        ("gate.svg", b"\xef\xbb\xbf" + SVG.replace(b"A gate", b"long " * 3_000)),
        ("rain.mp3", b"\xff\xe3\x18\xc4\0\0"),
        ("rain.m4a", b"\0\0\0\x18ftypmp42\0\0\0\0isommp42"),
    ],
    ids=range(6),
)
def test_what_a_browser_can_use_is_no_fault(story, cli, name, data):
    assert cli("lint", story(name, data)).output == "No faults found.\n"


def test_publish_says_so_until_the_file_is_fetched(story, cli, tmp_path):
    path = story("gate.png", POINTER)
    assert "Git LFS" in cli("publish", path, "-o", tmp_path / "page.html").stderr
    assert not wutherwyld.load(story("gate.png", PNG)).warnings
