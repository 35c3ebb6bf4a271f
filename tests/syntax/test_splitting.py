"""Whatever the text, splitting it into lines and scanning it loses nothing."""

import re

from hypothesis import given
from hypothesis import strategies as st

from wutherwyld.diagnostics.source import Source
from wutherwyld.syntax.lines import outline
from wutherwyld.syntax.text import scan_text

SPACES = ["\n", "\n ", "\n\t", " ", "\r", "\xa0", "\x0c", "\x85", "\u2028", "\u3000"]
TEXTS = st.lists(st.sampled_from([*SPACES, "> ", *'>*|#"{}[]()\\:a1é']), max_size=30).map("".join)


def in_order(lines):
    for line in lines:
        yield line
        yield from in_order(line.children)


@given(TEXTS)
def test_only_space_and_comments_lie_between_lines(text):
    source, at = Source("story.wyld", text), 0
    gaps = []
    for line in in_order(outline(source)[0]):
        written = source.text[line.start : line.end]
        assert at <= line.start
        assert written == written.strip() != ""
        gaps.append(source.text[at : line.start])
        at = line.end
    assert not any(re.sub("#.*", "", gap).strip() for gap in [*gaps, source.text[at:]])


@given(TEXTS.map(lambda text: text.replace("\n", " ")))
def test_any_text_can_be_escaped(text):
    escaped = re.sub(r"([{*\\])", r"\\\1", text)
    assert "".join(scan_text(escaped, [(0, len(escaped))], None)) == text
