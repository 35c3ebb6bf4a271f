"""Finds a story's .po files: `translations/fr.po`, or for a lone file `translations/NAME.fr.po`."""

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from wutherwyld.project.files import Home
from wutherwyld.text.languages import is_code, standard_code


def translation_files(home: Home) -> dict[str, Path]:
    """By language. Of two files for one language, that with the shorter name is used."""
    found: dict[str, Path] = {}
    for path, language in po_files(home).items():
        if language:
            found.setdefault(language, path)
    return dict(sorted(found.items()))


def translation_file(home: Home, language: str) -> Path:
    """Where a language's file is, or would be."""
    prefix = "" if os.path.isdir(home.path) else f"{home.name}."
    return translation_files(home).get(language, _folder(home) / f"{prefix}{language}.po")


def po_files(home: Home) -> dict[Path, str]:
    """Each of a story's .po files, with the language that its name gives, or ""."""
    folder, paths = _folder(home), []
    with suppress(OSError):
        paths = [*folder.glob("[!.]*.[pP][oO]"), *folder.glob("*/LC_MESSAGES/[!.]*.[pP][oO]")]
    found = {}
    for path in sorted(paths, key=lambda path: (len(str(path)), path.as_posix())):
        if (code := _written_code(path, home)) is not None:
            found[path] = standard_code(code) if is_code(code) else ""
    return found


def _written_code(path: Path, home: Home) -> str | None:
    """The part of a path that should give a language. None if the file is another story's."""
    stem, name = (unicodedata.normalize("NFC", text).casefold() for text in (path.stem, home.name))
    is_alone = os.path.isdir(home.path)  # lone files share their folder of translations
    if path.parent.name == "LC_MESSAGES":
        return path.parent.parent.name if is_alone or stem == name else None
    if is_alone:
        # A story that is called `pt` still has `pt-BR.po`.
        is_plain = len(name) == 2 and is_code(stem)
        return stem if is_plain else re.sub(rf"^({re.escape(name)}|messages)[-._]", "", stem)
    joint, code = stem[len(name) : len(name) + 1], stem[len(name) + 1 :]
    is_ours = joint in ("-", "_", ".") and (is_code(code) or (joint == "." and "." not in code))
    return code if stem.startswith(name) and is_ours else None


def _folder(home: Home) -> Path:
    return (home.path if os.path.isdir(home.path) else home.path.parent) / "translations"
