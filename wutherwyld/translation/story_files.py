"""Reads the .po files that serve a language: a story's own, and those of the stories it uses."""

from collections.abc import Iterator
from pathlib import Path

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Package
from wutherwyld.project.files import read_bytes
from wutherwyld.text.languages import codes_for
from wutherwyld.translation.finding import translation_files
from wutherwyld.translation.po_files import PoFile


def files_for(program: Program, language: str) -> list[tuple[PoFile, Package]]:
    """Each with the story that holds it. Raises StoryError."""
    return [
        (PoFile(path, read_bytes(path), code), package)
        for package, code, path in places_for(program, language)
        if path
    ]


def places_for(program: Program, language: str) -> Iterator[tuple[Package, str, Path | None]]:
    """Each story and code that may have a file, the best first: a story before those it uses."""
    codes = codes_for(language)
    for package in reversed(program.packages):
        if package.home:
            files = translation_files(package.home)
            yield from ((package, code, files.get(code)) for code in codes)
