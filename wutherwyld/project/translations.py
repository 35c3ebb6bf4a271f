"""Finds a story's .po files: `translations/fr.po`, or for a lone file `translations/NAME.fr.po`."""

import os
from contextlib import suppress
from pathlib import Path

from wutherwyld.languages import is_code, standard_code
from wutherwyld.project.files import Home


def translation_files(home: Home) -> dict[str, Path]:
    """By language. Tools differ in how they spell a code, so `pt_br.po` is found as `pt-BR`."""
    folder, prefix = _folder_and_prefix(home)
    found: dict[str, Path] = {}
    with suppress(OSError):
        for name in sorted(os.listdir(folder)):
            code = name[len(prefix) : -len(".po")]
            if name.startswith(prefix) and name.lower().endswith(".po") and is_code(code):
                found.setdefault(standard_code(code), folder / name)
    return found


def translation_file(home: Home, language: str) -> Path:
    """Where a language's file is, or would be."""
    folder, prefix = _folder_and_prefix(home)
    return translation_files(home).get(language, folder / f"{prefix}{language}.po")


def _folder_and_prefix(home: Home) -> tuple[Path, str]:
    if os.path.isdir(home.path):
        return home.path / "translations", ""
    return home.path.parent / "translations", f"{home.name}."
