"""The manual's pages for authors, as HTML."""

import re
from itertools import pairwise
from pathlib import Path

import jinja2
from markdown_it import MarkdownIt
from markdown_it.token import Token

from wutherwyld.project.bundled import DOCS

# Those that the list beside each page offers. Links may lead to any other.
_LISTED = {
    "tutorial": "Tutorial",
    "writing": "The editor",
    "recipes": "Recipes",
    "language": "The language",
    "rules-reference": "Rules reference",
    "coming-from": "From ink or Twine",
    "diagnostics": "Mistakes",
    "testing": "Testing",
    "publishing": "Publishing",
}
_PAGE_LINK = re.compile(r"([\w-]+)\.md(#.*)?")


def manual_pages() -> dict[str, bytes]:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    text = (Path(__file__).with_name("page") / "manual.html.jinja").read_text(encoding="utf-8")
    template, files = jinja2.Template(text, autoescape=True), dict[str, bytes]()
    for page in sorted(DOCS.glob("*.md")):
        tokens = markdown.parse(page.read_text(encoding="utf-8"))
        for before, token in pairwise(tokens):
            if before.type == "heading_open":
                before.attrSet("id", _anchor(token.content))
            for inner in token.children or ():
                _relink(inner, files)
        body = markdown.renderer.render(tokens, markdown.options, {})
        body = body.replace("<pre>", '<pre tabindex="0">')  # so that keys can scroll it
        html = template.render(title=tokens[1].content, name=page.stem, body=body, listed=_LISTED)
        files[f"manual/{page.stem}.html"] = html.encode()
    return files


def _anchor(heading: str) -> str:
    """As GitHub makes it, since that is what the manual's links are written for."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _relink(token: Token, files: dict[str, bytes]) -> None:
    if token.type == "image":
        files[f"manual/{token.attrs['src']}"] = (DOCS / str(token.attrs["src"])).read_bytes()
    elif token.type == "link_open":
        if page := _PAGE_LINK.fullmatch(target := str(token.attrs["href"])):
            token.attrSet("href", f"{page[1]}.html{page[2] or ''}")
        elif not target.startswith(("#", "https:")):
            del token.attrs["href"]  # a file of the project's, which is not here
