"""Makes the page: one HTML file that holds the engine, the interface, a story and its media.

The same story gives the same bytes.
"""

import base64
import hashlib
import re
import uuid
from contextvars import copy_context
from pathlib import Path
from typing import NamedTuple

import jinja2

from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.loading.builds import Build
from wutherwyld.loading.stories import story_of
from wutherwyld.project.files import Home
from wutherwyld.project.outputs import HTML_COMMENT, SealedOutput
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.inside import interface_of, linked_of
from wutherwyld.text.languages import direction
from wutherwyld.text.sentences import Interface, interface, tr
from wutherwyld.web.bundle import bundle
from wutherwyld.web.data_urls import data_url
from wutherwyld.web.literals import as_json
from wutherwyld.web.story_script import story_script
from wutherwyld.web.stylesheets import AuthorsStylesheet, our_stylesheet

_PAGE = Path(__file__).with_name("page")
PAGE_FILE = SealedOutput(
    "publish", HTML_COMMENT, re.compile(rb"<!DOCTYPE html><!-- Made by wutherwyld publish\. -->")
)


class Page(NamedTuple):
    name: str  # the story's
    html: bytes
    warnings: list[Diagnostic | str]
    stylesheet: Path | None  # the author's


def page_of(build: Build) -> Page:
    """Raises StoryError."""
    story = story_of(build)
    story_to_play(linked_of(story))
    style = AuthorsStylesheet(Home(Path(build["homes"][-1])))
    warnings: list[Diagnostic | str] = [*story.warnings, *style.warnings]
    if not story.title_page.ifid:
        ifid = str(uuid.uuid4()).upper()
        warnings.append(
            "warning: This story has no `ifid`, so the page knows its players' saves by its "
            "address or its text, and may miss them if you change both at once.\n"
            f'Before you share the page, add this under `story`: ifid: "{ifid}"'
        )
    script = _script(build)
    template = (_PAGE / "page.html.jinja").read_text(encoding="utf-8")
    html = jinja2.Template(template, autoescape=True, trim_blocks=True).render(
        title=story.title,
        about=story.title_page,
        styles=[our_stylesheet(_PAGE / "styles"), style.text],
        script=script,
        script_hash=base64.b64encode(_sha256(script)).decode(),
        direction=direction(story.title_page.language),
        no_script=copy_context().run(_no_script, interface_of(story)),
    )
    data = f"<!DOCTYPE html>\n{html}\n".encode(errors="replace")
    return Page(story.name, data, warnings, style.path)


def _no_script(words: Interface | None) -> str:
    interface.set(words)
    return tr("This game needs JavaScript.")


def _script(build: Build) -> str:
    compiled = build["story"]
    program, story = bundle(_PAGE / "main.js"), story_script(compiled)
    media = zip(compiled["media"], build["media_paths"], strict=True)
    publication = {
        "media": {each["name"]: data_url(Path(path)) for each, path in media},
    }
    return f"{program}.start({story},\n{as_json(publication)});"


def _sha256(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
