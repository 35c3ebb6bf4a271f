"""The pieces that an author can insert, fitted to a story. They are in snippets.toml."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from itertools import chain, count

from wutherwyld.check.program import Program
from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.editor.engine.contents import Entry, contents_of
from wutherwyld.editor.engine.manuscript import Json
from wutherwyld.syntax.keywords import RESERVED
from wutherwyld.syntax.scan import DICE

_WORDS_IN_A_NAME = 4


@cache
def _snippets() -> list[Json]:
    text = files(__package__).joinpath("snippets.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)["snippet"])


def snippets_for(program: Program) -> dict[str, Json]:
    """Those that this story can use, by title. Of two with one title, the first."""
    usable: dict[str, Json] = {}
    for snippet in _snippets():
        if all(map(program.root.find, snippet.get("needs", ()))):
            known = [entry.title.replace("_", " ") for entry in _reusable(program, snippet)]
            blank = {"asks": "", "here": "", "end": "", "known": known}
            usable.setdefault(snippet["title"], blank | snippet)
    return usable


def filled_in(program: Program, title: str, words: str) -> Json:
    """`words` are the author's answer to what it `asks`."""
    root, snippet = program.root, snippets_for(program)[title]
    name = _name_for(words)
    if snippet["asks"] and not name:
        raise Error("Give it a word or two.")
    if not name.isidentifier() or name in RESERVED or re.fullmatch(DICE, name):
        name = f"the_{name}"
    regions = (table.name for table in program.tables if table.kind is root.find("encounter"))
    region = next(filter(root.find, regions), None)
    given = {
        "row": f" in {region} 2" if region else "",
        # A brace would begin an insertion, here and in the editor's snippets.
        "title": re.sub(r'["*\\]', r"\\\g<0>", re.sub("[{}]", "", words)),
    }

    known = (each for each in _reusable(program, snippet) if _is_called(each, words))
    if reused := next(known, None):
        given["name"], snippet = reused.name, snippet | {"end": ""}

    def filled(found: re.Match[str]) -> str:
        stem = name if found[1] == "name" else found[1]
        names = (f"{stem}{number}" for number in chain([""], count(2)))
        return given.get(found[1], next(each for each in names if not root.find(each)))

    return {key: re.sub(r"<(\w+)>", filled, snippet[key]) for key in ("here", "end")}


def _reusable(program: Program, snippet: Json) -> list[Entry]:
    return [entry for entry in contents_of(program) if entry.kind == snippet.get("reuses")]


def _is_called(entry: Entry, words: str) -> bool:
    return _words(words) in (_words(entry.title), _words(entry.name)) or (
        entry.kind == "var" and _name_for(words) == entry.name
    )


def _name_for(words: str) -> str:
    return "_".join(_words(words)[:_WORDS_IN_A_NAME])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", unicodedata.normalize("NFC", text)).lower())
