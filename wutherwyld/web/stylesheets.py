"""The page's own styles and the author's, as text that is safe inside a `<style>`."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from wutherwyld.project import files
from wutherwyld.web.data_urls import MEDIA_TYPES, data_url

_OURS = ("theme", "frame", "book", "dice", "question", "status", "sheets")
_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
# Strings are matched only so that nothing inside one is taken for a comment or an address.
_TOKEN = re.compile(
    r"(?P<comment>/\*.*?(?:\*/|\Z))"
    rf"|@import\s*(?:url\(\s*)?(?P<imported>{_STRING}|[^\s();]*)[^;\n]*;?"
    rf"|url\(\s*(?P<address>{_STRING}|[^\s()]*)\s*\)"
    rf"|{_STRING}",
    re.DOTALL | re.IGNORECASE,
)


def our_stylesheet(folder: Path) -> str:
    text = "".join((folder / f"{name}.css").read_text(encoding="utf-8") for name in _OURS)
    text = re.sub(r"\n\s*", " ", _TOKEN.sub(lambda t: "" if t["comment"] else t[0], text))
    # In ASCII, for the reason that `bundle` gives.
    return re.sub(r"[^\0-\x7f]", lambda found: f"\\{ord(found[0]):x} ", text)


def authors_stylesheet(home: Path) -> tuple[str, list[str]]:
    """A story folder's `style.css`, with its pictures and fonts in it, and any warnings.

    Raises StoryError if it cannot be read.
    """
    path = home / "style.css"
    if not os.path.isfile(path):
        return "", []
    text, warnings = files.read(path)[0].text, []

    def published(token: re.Match[str]) -> str:
        address = (token["address"] or token["imported"] or "").strip("\"'")
        if not address or address.lower().startswith(("data:", "#")):
            return "" if token["comment"] else token[0]
        if file := _file_at(address, home):
            return f'url("{data_url(file)}")'
        line = text.count("\n", 0, token.start()) + 1
        warnings.append(
            f'{files.shown(path)}:{line}: warning: "{address}" is not a picture or a font in the '
            "story's folder, so it is left out. A page can fetch nothing."
        )
        return "" if token["imported"] else "none"

    # In CSS `\/` is `/`, and to the HTML parser it ends no element.
    return _TOKEN.sub(published, text).replace("</", "<\\/"), warnings


def _file_at(address: str, home: Path) -> Path | None:
    name = unquote(re.split("[?#]", address)[0]).replace("\0", "")
    path = Path(os.path.realpath(home / name))
    usable = path.is_relative_to(home) and path.suffix.lower() in MEDIA_TYPES
    return path if usable and os.path.isfile(path) else None
