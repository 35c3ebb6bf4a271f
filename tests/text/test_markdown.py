"""A CommonMark reader shows our Markdown with the emphasis that it was given."""

import json
import random
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.web import twin
from wutherwyld import Span, web
from wutherwyld.text.markdown import markdown
from wutherwyld.web.bundle import bundle

CHARACTERS = "aé1彼𠮷ก\u0e31   \u00a0\u3000「」。“”.,!()-+*_\\<>&`[]#€😀"


def random_paragraphs(count):
    rng = random.Random(0)

    def span():
        text = "".join(rng.choices(CHARACTERS, k=rng.randrange(4)))
        return Span(text, rng.random() < 0.4, rng.random() < 0.3)

    return [[span() for _ in range(rng.randint(1, 5))] for _ in range(count)]


def letters(spans):
    return [(c, s.emphasis, s.strong) for s in spans for c in s.text if not c.isspace()]


class Reader(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.spans, self._open = [], []
        self.feed(MarkdownIt("commonmark").render(text))

    def handle_starttag(self, tag, _):
        assert tag in ("p", "em", "strong")
        self._open.append(tag)

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, text):
        self.spans.append(Span(text, "em" in self._open, "strong" in self._open))


@pytest.mark.parametrize(
    ("spans", "written"),
    [
        (
            [Span("彼は"), Span("「行け」", True), Span("と言った。")],
            "彼は<em>「行け」</em>と言った。",
        ),
        ([Span("彼は"), Span("行け", True), Span("と言った。")], "彼は*行け*と言った。"),
        ([Span("He said"), Span(" “go” ", False, True), Span("twice")], "He said **“go”** twice"),
        ([Span("1. "), Span("a*b", True, True), Span(".")], r"1\. ***a\*b***."),
    ],
)
def test_stars_are_used_wherever_they_work(spans, written):
    assert markdown(spans) == written


def test_every_letter_is_shown_in_its_own_style():
    for spans in random_paragraphs(3000):
        assert letters(Reader(markdown(spans)).spans) == letters(spans), spans


def test_the_page_writes_the_same(needs):
    needs(shutil.which("node"), "Node.js")
    paragraphs = random_paragraphs(3000)
    given = json.dumps([[span._asdict() for span in spans] for spans in paragraphs])
    module = bundle(Path(web.__file__).with_name("engine") / "markdown.js")
    assert twin.in_node(f"{given}.map({module}.markdown)") == list(map(markdown, paragraphs))
