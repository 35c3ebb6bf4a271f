"""Pictures, sounds and the title page."""

import os
import sys

import pytest

from wutherwyld.check.checker import check
from wutherwyld.project.files import locate
from wutherwyld.text.emphasis import EM_OFF, EM_ON

IFID = "1974a053-7db0-4103-93a1-767c1382c0b7"
BOG = f"""
    story bog:
        author: "A. Writer"
        blurb: "It is " + "*wet*."
        cover: "art/cover.svg"
        language: "en-GB"
        ifid: "{IFID}"
"""


def checked(path):
    program = check(locate(path))
    assert not program.errors
    return program


def test_a_path_leads_from_the_file_that_names_it(write):
    name = "a_b.PNG" if os.name == "nt" else "*a*_b.PNG"  # Windows allows no stars in a name
    art = write("", f"tale/art/{name}")
    write(f'scene a:\n    picture "..\\art\\{name}", ""', "tale/scenes/a.wyld")
    (media,) = checked(write("story tale", "tale/main.wyld")).media.values()
    assert (media.path, media.name) == (art, f"art/{name}")


def test_a_path_may_be_in_another_case_on_every_system(write):
    art = write("", "tale/art/cart.png")
    write("var gold = 0", "rules.wyld")
    main = write('use "../Rules"\nstory tale:\n    picture "Art/Cart.PNG", ""', "tale/main.wyld")
    (media,) = checked(main).media.values()
    assert media.path.samefile(art)
    assert media.name == "art/cart.png" or sys.platform == "darwin"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ('"../out.png"', "story's folder"),
        ('"link.png"', "story's folder"),
        ('"https://example.org/a.png"', "story's folder"),
        ('"kart.png"', "Did you mean `cart.png`?"),
        ('"main.wyld"', "not a picture's file"),
        ('"{1}.png"', "known before play"),
        ("3", "known before play"),
    ],
)
def test_a_bad_path(write, findings, path, cause):
    main = write(f'story tale:\n    picture {path}, "A cart"', "tale/main.wyld")
    write("", "tale/cart.png")
    outside = write("", "out.png")
    if "link" in path:
        os.symlink(outside, main.parent / "link.png")
    (error,) = findings(main)
    assert (error.code, error.line, error.column) == ("bad-media", 2, 13)
    assert cause in str(error)


def test_an_add_on_inherits_all_of_the_title_page_but_the_ifid(write):
    cover = write("", "bog/art/cover.svg")
    own = checked(write(BOG, "bog/main.wyld")).title_page
    assert own[:4] == ("A. Writer", f"It is {EM_ON}wet{EM_OFF}.", "en-GB", IFID.upper())
    added = checked(write('use "bog"\namend bog:\n    author: "B. Other"')).title_page
    assert (added.author, added.ifid, added.cover.path) == ("B. Other", "", cover)


def test_a_field_that_clashes_with_the_title_page_is_to_be_renamed(marked):
    story = """
        story tale:
            var author = 3              <- mismatch
            def cover = "a hedge"       <- bad-media
            def language = "Old Elvish" <- bad-title-page
    """
    assert all("rename" in found.hint for found in marked(story, "error"))


def test_faults_of_the_title_page(marked):
    marked(
        """
        story tale:
            author: "{1 + 1}"       <- bad-title-page
            blurb: 3                <- wrong-type
            cover: "none.png"       <- bad-media
            language: "French"      <- bad-title-page
            ifid: "short"           <- bad-title-page
        """,
        "error",
    )


@pytest.mark.parametrize(
    "field",
    [
        'website: "example.org"',
        'website: "javascript:alert(1)"',
        'website: "ftp://example.org"',
        'website: "https://"',
        'website: "https://example.org/a b"',
        'website: "https://example.org/*a*"',
        'website: "https://bank.example@example.org"',
        "undo: 1 > 2",
    ],
)
def test_a_website_is_a_web_page_and_undo_is_fixed(marked, field):
    marked(f"story tale:\n    {field}  <- bad-title-page", "error")


@pytest.mark.parametrize(
    "address", ["http://example.org", "HTTPS://bücher.example:8080/~é_(1)/%20?a=b&c=d#e"]
)
def test_a_website_is_kept_as_it_is_written(load, address):
    assert load(f'story tale:\n    website: "{address}"').title_page.website == address


@pytest.mark.parametrize(
    ("panel", "line", "is_allowed"),
    [
        ("map", 'picture "a.png", ""', True),
        ("status", 'picture "a.png", ""', False),
        ("map", 'sound "a.mp3", ""', False),
    ],
)
def test_any_panel_but_the_status_may_show_a_picture(write, panel, line, is_allowed):
    for name in "a.png", "a.mp3":
        write("", name)
    errors = check(locate(write(f"story s\npanel {panel}:\n    {line}"))).errors
    assert [error.code for error in errors] == ["impure"] * (not is_allowed)
