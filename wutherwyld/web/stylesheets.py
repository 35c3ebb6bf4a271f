"""The page's own styles and the author's, as text that is safe inside a `<style>`."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import tinycss2

from wutherwyld.diagnostics.diagnostic import Diagnostic, Error
from wutherwyld.project import files
from wutherwyld.project.media import MEDIA_TYPES
from wutherwyld.web.data_urls import data_url

Token = Any  # tinycss2 has no type annotations

_OURS = ("theme", "frame", "toolbar", "title_page", "book", "dice", "question", "status", "sheets")
_BRACKETS = ("{} block", "[] block", "() block")
_TAKE_ADDRESSES = ("image-set", "-webkit-image-set")  # as plain strings too
# Unlike `none`, this is allowed wherever an address is, so the fallbacks beside it still apply.
_NOTHING = "data:,"


@cache
def our_stylesheet(folder: Path) -> str:
    text = "".join((folder / f"{name}.css").read_text(encoding="utf-8") for name in _OURS)
    text = re.sub(r"\n\s*", " ", tinycss2.serialize(_tokens(text)))
    text = re.sub(r" *([{};]) *|([:,]) ", r"\1\2", text)  # none of our strings has these
    text = text.replace(";}", "}")
    # In ASCII, for the reason that `bundle` gives.
    return re.sub(r"[^\0-\x7f]", lambda found: f"\\{ord(found[0]):x} ", text)


class AuthorsStylesheet:
    """A story's `style.css`, with the pictures, fonts and stylesheets that it names inside it."""

    def __init__(self, home: files.Home) -> None:
        """Raises Error if it cannot be read."""
        self._folder = home.path if os.path.isdir(home.path) else home.path.parent
        self._reading: list[Path] = []  # each imports the next
        self.warnings: list[Diagnostic | str] = []
        path = files.on_disk(self._folder / "style.css")
        self.path = path if os.path.isfile(path) else None
        # In CSS `\/` is `/`, and to the HTML parser it ends no element.
        self.text = self._sheet(self.path).replace("</", "<\\/") if self.path else ""

    def _sheet(self, path: Path) -> str:
        source, warnings = files.read(path)
        self.warnings += warnings
        self._reading.append(path)
        try:
            rules = tinycss2.parse_stylesheet(source.text, skip_comments=True)
            text = "".join(map(self._rule, rules))
        except RecursionError:
            raise Error(f"{source.path}: Its brackets are nested too deeply.") from None
        self._reading.pop()
        return text

    def _rule(self, rule: Token) -> str:
        if rule.type == "error":
            self._warn(rule, "This rule has no `{`, so it is left out.")
            return ""
        keyword = rule.lower_at_keyword if rule.type == "at-rule" else ""
        if keyword == "import":
            return self._imported(rule)
        if rule.type != "whitespace" and keyword != "namespace":  # whose address is only a name
            self._embed(rule.prelude)
            self._embed(rule.content or [])
        return str(rule.serialize())

    def _imported(self, rule: Token) -> str:
        first, *conditions = [t for t in rule.prelude if t.type != "whitespace"] or [rule]
        address = first.value if first.type == "string" else _address_in(first) or ""
        file = self._file_at(address)
        if not file or file.suffix.lower() != ".css":
            self._leave_out(rule, address, "a stylesheet")
            return ""
        text = "" if file in self._reading else self._sheet(file)
        for wrapper in reversed(list(_wrappers(conditions))):
            text = f"{wrapper} {{{text}}}"
        return text

    def _embed(self, tokens: list[Token], strings_too: bool = False) -> None:
        for at, token in enumerate(tokens):
            address = token.value if strings_too and token.type == "string" else _address_in(token)
            if token.type == "error" and token.kind == "bad-url":
                self._warn(token, "This address needs quotes round it, so it is left out.")
                tokens[at] = _url(_NOTHING)
            elif address and not address.lower().startswith(("data:", "#")):
                tokens[at] = _url(self._embedded(token, address))
            elif token.type == "function":
                self._embed(token.arguments, token.lower_name in _TAKE_ADDRESSES)
            elif token.type in _BRACKETS:
                self._embed(token.content)

    def _embedded(self, token: Token, address: str) -> str:
        file = self._file_at(address)
        if file and file.suffix.lower() in MEDIA_TYPES:
            return data_url(file) + "".join(address.partition("#")[1:])
        self._leave_out(token, address, "a picture or a font")
        return _NOTHING

    def _file_at(self, address: str) -> Path | None:
        name = unquote(re.split("[?#]", address)[0]).replace("\0", "")
        path = Path(os.path.normpath(self._reading[-1].parent / name))
        # Asked before links are followed too: on Windows, a look at //host/file uses the network.
        if not path.is_relative_to(self._folder):
            return None
        path = Path(os.path.realpath(files.on_disk(path)))
        return path if path.is_relative_to(self._folder) and os.path.isfile(path) else None

    def _leave_out(self, token: Token, address: str, wanted: str) -> None:
        message = f'"{address}" is not {wanted} in the story\'s folder, so it is left out.'
        self._warn(token, f"{message} A page can fetch nothing.")

    def _warn(self, token: Token, message: str) -> None:
        place = f"{files.shown(self._reading[-1])}:{token.source_line}"
        self.warnings.append(f"{place}: warning: {message}")


def _tokens(text: str) -> list[Token]:
    return list(tinycss2.parse_component_value_list(text, skip_comments=True))


def _url(address: str) -> Token:
    return _tokens(f'url("{tinycss2.serializer.serialize_string_value(address)}")')[0]


def _address_in(token: Token) -> str | None:
    if token.type == "function" and token.lower_name == "url":
        return next((each.value for each in token.arguments if each.type == "string"), None)
    return token.value if token.type == "url" else None


def _wrappers(conditions: list[Token]) -> Iterator[str]:
    """The rules that say what an import's `layer`, `supports()` and media say, outermost first."""
    media, layers = [], []
    for token in conditions:
        if token.type == "ident" and token.lower_value == "layer":
            layers.append("@layer")
        elif token.type == "function" and token.lower_name == "layer":
            layers.append(f"@layer {tinycss2.serialize(token.arguments)}")
        elif token.type == "function" and token.lower_name == "supports":
            yield f"@supports ({tinycss2.serialize(token.arguments)})"
        else:
            media.append(token.serialize())
    if media:
        yield f"@media {' '.join(media)}"
    yield from layers
