"""The pictures, sounds and styles that the preview is drawn with."""

from pathlib import Path

from wutherwyld.editor.engine.manuscript import Manuscript
from wutherwyld.runtime.inside import linked_of
from wutherwyld.web.data_urls import data_url


def media(manuscript: Manuscript, names: list[str]) -> dict[str, str]:
    files = linked_of(manuscript.draft.story()).media
    return {file.name: data_url(Path(file.path)) for file in files if file.name in names}


def style(manuscript: Manuscript) -> str:
    from wutherwyld.web.stylesheets import AuthorsStylesheet

    return AuthorsStylesheet(manuscript.home).text
