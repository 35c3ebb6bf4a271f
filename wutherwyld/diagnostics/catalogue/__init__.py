"""Every diagnostic code, with a faulty and a mended story for each.

The entries are the TOML files beside this one. They feed `wutherwyld explain` and
docs/diagnostics.md, and the tests run every example.
"""

import tomllib
from dataclasses import dataclass
from difflib import ndiff
from functools import cache
from importlib.resources import files

# Each file, in the order of the page, and the heading of its section.
SECTIONS = {
    "reading": "Errors in files and lines",
    "meaning": "Errors in names, types and tables",
    "warnings": "Warnings",
    "play": "Found in play",
    "translations": "In translations",
}


@dataclass(frozen=True)
class Entry:
    code: str
    section: str
    summary: str
    about: str
    faulty: str
    mended: str
    saved_as: str = ""  # how the faulty story was saved, where that is the fault
    base: str = ""  # the text of base.wyld, which both stories use
    beside: str = ""  # the names of the files that lie beside them, joined by "and"
    story: str = ""  # with this, the two examples are .po files that translate it


@cache
def catalogue() -> dict[str, Entry]:
    entries = {}
    for section in SECTIONS:
        text = files(__name__).joinpath(f"{section}.toml").read_text(encoding="utf-8")
        for code, fields in tomllib.loads(text).items():
            entries[code] = Entry(code, section, **{k: v.strip() for k, v in fields.items()})
    return entries


def examples(entry: Entry) -> list[tuple[str, str]]:
    """Each story of an entry, after its caption."""
    if entry.story:
        captions = ("For this story:", "Faulty, in fr.po:", "Mended:")
        return [*zip(captions, (entry.story, entry.faulty, entry.mended), strict=True)]
    saved = f", saved as {entry.saved_as}" if entry.saved_as else ""
    base = [("With this in base.wyld:", entry.base)] if entry.base else []
    if entry.beside:
        saved = f", with {entry.beside} beside it"
    return [
        *base,
        (f"Faulty{saved}:", entry.faulty),
        (f"Mended{', saved as UTF-8' if entry.saved_as else ''}:", entry.mended),
    ]


def as_markdown() -> str:
    """The part of docs/diagnostics.md that lists the codes."""
    parts = []
    for section, heading in SECTIONS.items():
        entries = [entry for entry in catalogue().values() if entry.section == section]
        rows = (f"| [{entry.code}](#{entry.code}) | {entry.summary} |" for entry in entries)
        parts += [f"## {heading}", "\n".join(["| Code | Meaning |", "|---|---|", *rows])]
        for entry in entries:
            parts += [f"### {entry.code}", f"{entry.summary} {entry.about}", *_example(entry)]
    return "\n\n".join(parts) + "\n"


def _example(entry: Entry) -> list[str]:
    """The faulty story and the mended one as a diff, after whatever else they need."""
    *others, (caption, faulty), (_, mended) = examples(entry)
    parts = [part for about, story in others for part in (about, f"```wyld fragment\n{story}\n```")]
    lines = [line for line in ndiff(faulty.split("\n"), mended.split("\n")) if line[0] != "?"]
    diff = "\n".join(line.rstrip() for line in lines)
    return [*parts, *[caption] * (caption != "Faulty:"), f"```diff\n{diff}\n```"]
