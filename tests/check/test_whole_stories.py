"""The bundled stories lint clean, and no file at all gives anything but diagnostics."""

import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wutherwyld.check.lint import lint
from wutherwyld.check.packages import read_file
from wutherwyld.diagnostics.catalogue import catalogue
from wutherwyld.diagnostics.diagnostic import span_of
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.render import render
from wutherwyld.loading.from_source import link_program
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.project.encodings import decode
from wutherwyld.project.files import Home, story_files
from wutherwyld.syntax.declarations import parse_file

LONE = Path("/nowhere/story.wyld")
SIGNS = [*'{}[]()":\\*#>|.,=\t\n\r\x0c\xa0\u2028\x1b', "\n    ", " if ", "none", "[]", "self"]
read_once = cache(read_file)


def assert_only_diagnostics(data, path=LONE, home=None):
    def read(wanted, tests):
        return (
            parse_file(decode(data, str(path))[0]) if wanted == path else read_once(wanted, tests)
        )

    for found in lint(home or Home(path), read=read, run=link_program).diagnostics:
        span, drawn = span_of(found), render(found)
        assert 0 <= span.start <= span.end <= len(span.source.text) + 1
        assert found.code in catalogue()
        assert drawn == printable(drawn)


@st.composite
def mutations(draw, text):
    """The text with a few of its words or lines dropped, doubled, swapped or replaced."""
    for _ in range(draw(st.integers(1, 3))):
        parts = re.findall(draw(st.sampled_from([r"\w+|\s+|.", r".*\n"])), text + "\n")
        place = draw(st.integers(0, len(parts) - 1))
        new = draw(st.lists(st.sampled_from(parts) | st.sampled_from(SIGNS), max_size=2))
        text = "".join([*parts[:place], *new, *parts[place + draw(st.booleans()) :]])
    return text


@given(st.sampled_from([b"", b"\xff\xfe", b"story tale:\n > ", b"story tale:\n "]), st.binary())
@settings(max_examples=40)
def test_any_bytes(start, rest):
    assert_only_diagnostics(start + rest)


@given(st.sampled_from([entry.mended for entry in catalogue().values()]).flatmap(mutations))
@settings(max_examples=60)
def test_any_mutation_of_an_example(text):
    assert_only_diagnostics(text.encode())


@pytest.mark.parametrize("name", bundled_stories())
def test_a_bundled_story_is_clean_with_no_silencing(name):
    program = lint(Home(bundled_stories()[name]), read=read_once, run=link_program)
    assert program.diagnostics == []
    assert not any("# lint:" in file.source.text for file in program.root.files)


def test_an_addition_to_lyretta_is_warned_of_what_it_leaves_out_and_nothing_else(write):
    story = """
        use lyretta
        item wire "Wire"
        item key "Key"
        foe poacher "the poacher"
        foe ogre "the ogre"
        thread grudge "A Grudge"
        thread forgotten "Forgotten"
        encounter stray "In No Table"
        encounter snare "The Snare" in underbrush 3:
            * [if sword in inventory or key in inventory] Wait
                fight poacher
            * Take the wire
                inventory += wire
                queue grudge
    """
    found = lint(Home(write(story)), read=read_once, run=link_program).diagnostics
    assert [span_of(d).text for d in found] == ["key", "ogre", "forgotten", "stray"]


@given(st.data())
@settings(max_examples=8)
def test_any_mutation_of_a_bundled_story(data):
    home = Home(data.draw(st.sampled_from(list(bundled_stories().values()))))
    path = data.draw(st.sampled_from(story_files(home)))
    assert_only_diagnostics(data.draw(mutations(path.read_text("utf-8"))).encode(), path, home)
