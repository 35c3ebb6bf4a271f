"""The pieces that an author can insert, fitted to a story. They are in snippets.toml."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from itertools import chain, count

from wutherwyld.check.program import Program
from wutherwyld.editor.engine.manuscript import Json


@cache
def _snippets() -> list[Json]:
    text = files(__package__).joinpath("snippets.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)["snippet"])


def snippets_for(program: Program) -> list[Json]:
    """Those that this story can use. Of two with one title, the first."""
    root, fitted = program.root, dict[str, Json]()
    kind = root.find("encounter")
    regions = (table.name for table in program.tables if table.kind is kind)
    region = next(filter(root.find, regions), None)

    def filled(found: re.Match[str]) -> str:
        if found[1] == "row":
            return f" in {region} 2" if region else ""
        names = (f"{found[1]}{number}" for number in chain([""], count(2)))
        return next(name for name in names if not root.find(name))

    for snippet in _snippets():
        if all(map(root.find, snippet.get("needs", ()))):
            parts = {
                key: re.sub(r"<(\w+)>", filled, snippet.get(key, "")) for key in ("here", "end")
            }
            fitted.setdefault(snippet["title"], snippet | parts)
    return list(fitted.values())
