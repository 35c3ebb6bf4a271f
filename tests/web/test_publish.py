"""`wutherwyld publish`, with no browser."""

import os
import re
import webbrowser

import pytest

TINY = """
    story tiny "Tiny":
        > Hello.
        > Goodbye.
"""


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_file_is_named_after_the_story_and_is_small(cli, write, tmp_path):
    result = cli("publish", write(TINY, "tiny.wyld"))
    assert (result.exit_code, result.stdout.split(" (")[0]) == (0, "Wrote tiny.html")
    assert (tmp_path / "tiny.html").stat().st_size <= 250_000


def test_open_shows_the_file(cli, write, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    result = cli("publish", write(TINY), "-o", "my game.html", "--open")
    assert opened == [(tmp_path / "my game.html").as_uri()]
    assert "No browser was found" in result.stderr


def test_the_same_story_gives_the_same_bytes_with_nothing_private(cli, write, tmp_path):
    story = f'{TINY}\n    # The butler did it.\n    test "a hidden test":\n        play tiny\n'
    pages = []
    for folder in ("here", "far/away"):
        write("/* A private remark. */ p { color: red }", f"{folder}/tiny/style.css")
        assert cli("publish", write(story, f"{folder}/tiny/main.wyld").parent).exit_code == 0
        pages.append((tmp_path / "tiny.html").read_text(encoding="utf-8"))
    assert pages[0] == pages[1]
    assert not re.search(f"butler|hidden test|private remark|{tmp_path.name}", pages[0])


@pytest.mark.parametrize("name", ["tiny.html", "tiny.wyld"])
def test_it_replaces_no_file_that_it_did_not_make(cli, write, tmp_path, name):
    write("<!DOCTYPE html>Made by wutherwyld publish.", "tiny.html")
    story = write(TINY, "tiny.wyld")
    before = (tmp_path / name).read_bytes()
    result = cli("publish", story, "-o", name)
    assert result.exit_code == 1
    assert f"{name} was not made by `wutherwyld publish`" in result.stderr
    assert (tmp_path / name).read_bytes() == before


def test_it_replaces_its_own_page_through_a_link(cli, write, tmp_path):
    cli("publish", write(TINY), "-o", "real.html")
    os.symlink("real.html", "link.html")
    cli("publish", write(TINY.replace("Hello", "Ahoy")), "-o", "link.html")
    assert "Ahoy" in (tmp_path / "real.html").read_text(encoding="utf-8")
    assert not list(tmp_path.glob(".saving*"))


def test_a_folder_that_is_not_there(cli, write):
    result = cli("publish", write(TINY), "-o", "nowhere/tiny.html")
    assert result.exit_code == 1
    assert "tiny.html could not be written: no such file or directory." in result.stderr


@pytest.mark.parametrize("story", ['story s "S":\n    > {gold}', "var gold = 1"])
def test_a_story_with_errors_gets_lints_messages_and_no_file(cli, write, tmp_path, story):
    result = cli("publish", write(story))
    assert (result.exit_code, result.stderr.count(" error[")) == (1, 1)
    assert result.stderr.partition(" error[")[2].strip() in cli("lint", write(story)).output
    assert not list(tmp_path.glob("*.html"))


def test_it_offers_an_ifid_to_a_story_with_none(cli, write):
    line = re.search(r'ifid: "[-0-9A-F]{36}"', cli("publish", write(TINY)).stderr)[0]
    result = cli("publish", write(TINY.replace("> Hello.", line)))
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_stylesheet_takes_its_own_files_with_it_and_no_others(cli, write, tmp_path):
    write("<svg/>", "tiny/art/a b.svg")
    write("<svg>outside</svg>", "outside.svg")
    style = """
        @import "theme.css";
        a { background: URL( 'art/a%20b.svg?v=2' ) }
        b { background: url(../outside.svg) }
        i { background: url(main.wyld); content: "url(kept) /* kept */" }
    """
    write(style, "tiny/style.css")
    result = cli("publish", write(TINY, "tiny/main.wyld").parent)
    assert re.findall(r'style.css:(\d): warning: "(.*?)"', result.stderr) == [
        ("1", "theme.css"),
        ("3", "../outside.svg"),
        ("4", "main.wyld"),
    ]
    assert (
        '<style>\na { background: url("data:image/svg+xml;base64,PHN2Zy8+") }\n'
        'b { background: url("data:,") }\n'
        'i { background: url("data:,"); content: "url(kept) /* kept */" }'
    ) in (tmp_path / "tiny.html").read_text(encoding="utf-8")


@pytest.fixture
def styled(cli, write, tmp_path):
    """The author's stylesheet as it is in the page, and the warnings about it."""

    def styled(style):
        write(style, "tiny/style.css")
        result = cli("publish", write(TINY, "tiny/main.wyld").parent)
        page = (tmp_path / "tiny.html").read_text(encoding="utf-8")
        authors = re.findall("(?s)<style>(.*?)</style>", page)[1]
        return authors, re.findall(r"\.css:(\d+): warning: (.*)", result.stderr)

    return styled


@pytest.mark.parametrize(
    "line",
    [
        "@import url(https://x.example/?wght@400;700);",
        "@import url('https://x.example/?wght@400;700&display=swap') screen;",
        '@IMPORT\n  "https://x.example/a;b"\n  print;',
        "@import;",
    ],
)
def test_only_the_import_is_left_out(styled, line):
    style, [(place, warning)] = styled(f"{line}p {{ color: red }}")
    assert (style, place) == ("p { color: red }", "1")
    assert "left out" in warning


def test_a_stylesheet_in_the_folder_is_imported_with_its_conditions_and_files(styled, write):
    write("<svg/>", "tiny/look/a.svg")
    write('@import "../style.css";a{mask:url(a.svg#x)}', "tiny/look/a.css")
    assert styled("@import url(look/a.css) layer(base) supports(top:0) print;b{top:0}") == (
        "@supports (top:0) {@media print {@layer base {"
        'a{mask:url("data:image/svg+xml;base64,PHN2Zy8+#x")}}}}b{top:0}',
        [],
    )


def test_a_stylesheet_finds_a_name_as_a_mac_leaves_it(styled, write):
    write("<svg/>", "tiny/cafe\u0301.svg")
    assert styled("a{mask:url(café.svg)}")[0] == 'a{mask:url("data:image/svg+xml;base64,PHN2Zy8+")}'


def test_an_image_set_takes_its_pictures(styled, write):
    write("<svg/>", "tiny/a.svg")
    assert styled('a{background:image-set("a.svg" 1x type("image/svg+xml"))}') == (
        'a{background:image-set(url("data:image/svg+xml;base64,PHN2Zy8+") 1x '
        'type("image/svg+xml"))}',
        [],
    )


@pytest.mark.parametrize(
    "style",
    [
        "@namespace svg url(http://www.w3.org/2000/svg);",
        "a { & > b:nth-child(2n + 1) { margin: -1.50em } @media (width < 9em) { top: 0 } }",
        "@font-face { unicode-range: U+0-FF }",
    ],
)
def test_what_names_no_file_is_kept(styled, style):
    assert styled(style) == (style, [])


def test_a_faulty_rule_is_named_and_the_rest_kept(styled):
    style, warnings = styled("a{top:0}\nb{mask:url(my art.svg);top:0}\nstray")
    assert style == 'a{top:0}\nb{mask:url("data:,");top:0}\n'
    assert [place for place, _ in warnings] == ["2", "3"]


@pytest.mark.parametrize("name", ["style.css", "Style.CSS"])
def test_a_stylesheet_beside_a_story_of_one_file_is_used_and_named(cli, write, tmp_path, name):
    write("p { color: teal }", name)
    assert f"styled by {name}." in cli("publish", write(TINY, "tiny.wyld")).stdout
    assert "p { color: teal }" in (tmp_path / "tiny.html").read_text(encoding="utf-8")


def test_it_says_where_it_keeps_a_page_that_had_no_seal(cli, write):
    write("<!DOCTYPE html><!-- Made by wutherwyld publish. -->", "tiny.html")
    assert "is kept as tiny.html.old." in cli("publish", write(TINY, "tiny.wyld")).stdout
