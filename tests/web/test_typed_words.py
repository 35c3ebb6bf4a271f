"""Both engines read typed words alike. `tests/language/typed_words.wyld` has the examples."""

import json
import unicodedata
from pathlib import Path
from types import SimpleNamespace

import pytest

import wutherwyld
from tests.web import twin
from wutherwyld.runtime import typed_words
from wutherwyld.web import javascript
from wutherwyld.web.bundle import bundle

MACHINE = SimpleNamespace(steps=10**9)


@pytest.mark.usefixtures("node")
def test_the_engines_agree_on_every_old_character():
    # Python and Node know different versions of Unicode.
    known = [c for c in map(chr, range(0x10000)) if unicodedata.ucd_3_2_0.category(c)[0] != "C"]
    known = [c for c in known if not "\u3500" < c < "\ud700"] + [*"\t\x85\u00ad\u200b\u200f"]
    pairs = [[f"a{c}b", typed_words._folded(f"a{c}b")] for c in known]
    module = bundle(Path(javascript.__file__).with_name("engine") / "typed_words.js")
    found = twin.in_node(
        f"((typed, m) => {json.dumps(pairs)}.map(([text, folded]) =>"
        f" [typed.alike(m, text, folded), typed.mentions(m, text, 'b')]))"
        f"({module}, {{ spend() {{}} }})"
    )
    assert found == [[True, typed_words.mentions(MACHINE, text, "b")] for text, _ in pairs]


def test_a_field_with_the_name_of_a_built_in_is_still_suggested(load):
    with pytest.raises(wutherwyld.StoryError, match=r"self\.number"):
        load("story tale:\n    var number = 2\n    > Room {number}.\n")


def test_a_story_keeps_its_own_names(load):
    story = load("""
        var number = 2
        def alike(a: int) = a + number
        procedure mentions(words: text):
            > {words} {alike(1)}
        story tale:
            mentions "Own"
    """)
    assert [event.text for event in story.start(0).events] == ["Own 3"]
