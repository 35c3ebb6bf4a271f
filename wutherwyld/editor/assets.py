"""The files of the editor's page, which are the same for both hosts but for one word."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Literal

import jinja2

from wutherwyld.authoring.new import TEMPLATES, template_models
from wutherwyld.editor import libraries
from wutherwyld.editor.manual import manual_pages
from wutherwyld.project.bundled import GRAMMAR
from wutherwyld.web.stylesheets import our_stylesheet

_PAGE = Path(__file__).resolve().with_name("page")
_PACKAGE = _PAGE.parent.parent
_IMPORT = re.compile(r'^(?:import .*|\}) from "(\.[^"]+)";$', re.MULTILINE)


def editor_files(host: Literal["server", "site"], say: libraries.Say) -> dict[str, bytes]:
    """By their paths. Modules lie as they do in the package, so their imports hold."""
    fetched, modules = libraries.fetched(say), _modules(_PAGE / "main.js", {})
    styles = {_name(path): path.read_bytes() for path in sorted(_PAGE.glob("styles/*.css"))}
    index = jinja2.Template((_PAGE / "index.html.jinja").read_text(encoding="utf-8"))
    templates = [
        asdict(each) | {"files": template_models(name)} for name, each in TEMPLATES.items()
    ]
    return {
        **modules,
        **_modules(_PAGE / "preview" / "main.js", {}),
        **styles,
        **{_name(_PAGE / name): (fetched / name).read_bytes() for name in libraries.BUNDLED},
        **manual_pages(),
        "index.html": index.render(host=host, modules=modules).encode(),
        "game.css": our_stylesheet(_PACKAGE / "web" / "page" / "styles").encode(),
        "theme.css": (_PACKAGE / "web" / "page" / "styles" / "theme.css").read_bytes(),
        **{name: (_PAGE / name).read_bytes() for name in ("icon.svg", "preview.html")},
        "grammar.json": (GRAMMAR / "wyld.tmLanguage.json").read_bytes(),
        "templates.json": json.dumps(templates).encode(),
    }


def _modules(path: Path, found: dict[str, bytes]) -> dict[str, bytes]:
    if _name(path) not in found:
        found[_name(path)] = text = path.read_bytes().replace(b"\r\n", b"\n")
        for relative in _IMPORT.findall(text.decode()):
            _modules((path.parent / relative).resolve(), found)
    return found


def _name(path: Path) -> str:
    return path.relative_to(_PACKAGE).as_posix()
