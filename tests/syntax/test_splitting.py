"""Whatever the text, splitting it into lines and scanning it loses nothing."""

import re

from hypothesis import given
from hypothesis import strategies as st

from wutherwyld.diagnostics.source import Source
from wutherwyld.syntax.lines import split_lines
from wutherwyld.syntax.text import scan_text

SPACES = ["\n", "\n ", "\n\t", " ", "\r", "\xa0", "\x0c", "\x85", "\u2028", "\u3000"]
TEXTS = st.lists(st.sampled_from([*SPACES, "> ", *'>*|#"{}[]()\\:a1é']), max_size=30).map("".join)


def in_order(lines):
    for line in lines:
        yield line
        yield from in_order(line.children)


@given(TEXTS)
def test_only_space_lies_between_lines_and_comments(text):
    layout = split_lines(source := Source("story.wyld", text))
    stretches = [(line.start, line.end) for line in in_order(layout.lines)]
    stretches += [(comment.span.start, comment.span.end) for comment in layout.comments]
    at = 0
    for start, end in sorted(stretches):
        written = source.text[start:end]
        assert written == written.strip() != ""
        assert not source.text[at:start].strip()
        at = max(at, end)
    assert not source.text[at:].strip()


def test_each_comment_knows_its_line():
    text = """# above
  # too
scene a "6\\" # nail":  # beside
    > Room # 4
    let x = [  # inside
        # alone
        1]
# last """
    comments = split_lines(Source("story.wyld", text)).comments
    assert [(c.text, c.alone, c.line and text[c.line.start :][:3]) for c in comments] == [
        ("above", True, "sce"),
        ("too", True, "sce"),
        ("beside", False, "sce"),
        ("inside", False, "let"),
        ("alone", True, "let"),
        ("last", True, None),
    ]


@given(TEXTS.map(lambda text: re.sub(r"[^\S \t\xa0]", " ", text)))
def test_any_text_can_be_escaped(text):
    escaped = re.sub(r"([{*\\])", r"\\\1", text)
    assert "".join(scan_text(escaped, [(0, len(escaped))], None)) == text
