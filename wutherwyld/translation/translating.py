"""Gives a checked story its translation. A story that has none imports nothing for it."""

from collections.abc import Iterator
from pathlib import Path

from wutherwyld.check.program import Program
from wutherwyld.check.report import Report
from wutherwyld.check.symbols import Package
from wutherwyld.check.title_page import language_of
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import Source, SourceRange, whole_file
from wutherwyld.project.files import read_bytes, shown
from wutherwyld.project.inputs import Input, digest
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.text.languages import codes_for, is_english, standard_code
from wutherwyld.translation.finding import po_files, translation_files


def is_translated(program: Program, language: str) -> bool:
    """Whether `translate` may have anything to do."""
    homes = filter(None, (package.home for package in program.packages))
    return bool(language) or (not _is_all_english(program) and any(map(po_files, homes)))


def _is_all_english(program: Program) -> bool:
    report = Report(program)
    return all(is_english(language_of(each, report)) for each in program.packages)


def translate(program: Program, language: str) -> list[Input]:
    """Gives what it asked of the disk. Raises StoryError, or ChoiceError if there is no such file.

    With no language it is the story's own, for which a file holds only the interface and the used
    stories' text.
    """
    own = standard_code(program.title_page.language or "en")
    if not language and _is_all_english(program):
        return []
    from wutherwyld.translation.apply import apply
    from wutherwyld.translation.po_files import PoFile

    language, files = language or own, []
    inputs: list[Input] = []
    for package, code, path in places_for(program, language):
        assert package.home
        inputs.append(("translation", str(package.home.path), code, str(path or "")))
        if path:
            files.append((PoFile(path, data := read_bytes(path), code), package))
            inputs.append(("content", str(path), digest(data)))
    if files:
        found = apply(program, language, files)
        program.diagnostics += [each for each in found if each.code != Code.MISSING_INSERTION]
        if not any(any(file.in_use()) for file, _ in files):
            program.diagnostics.append(_nothing_translated(files[0][0].source))
    elif language != own:
        homes = filter(None, (package.home for package in reversed(program.packages)))
        known = [own, *(code for home in homes for code in translation_files(home))]
        assert program.root.home
        raise ChoiceError(
            f"{program.root.home.name} has no translation into {language}. "
            f"Its languages are: {', '.join(dict.fromkeys(known))}. "
            "To begin one, use `wutherwyld translate`."
        )
    return inputs


def places_for(program: Program, language: str) -> Iterator[tuple[Package, str, Path | None]]:
    """Each story and code that may have a file, the best first: a story before those it uses."""
    codes = codes_for(language)
    for package in reversed(program.packages):
        if package.home:
            files = translation_files(package.home)
            yield from ((package, code, files.get(code)) for code in codes)


def _nothing_translated(file: Source) -> Diagnostic:
    message = "Nothing in this file is translated yet, so the source's text is shown."
    hint = "`wutherwyld translate` gives it an entry for each text. Fuzzy entries are not used."
    return Diagnostic(Code.BAD_TRANSLATION, SourceRange(file, 0, 0), message, hint, "warning")


def _not_used(path: Path, instead: Path | None) -> Diagnostic:
    message = "This file is not used, because its name gives no language."
    hint = "End its name with a code, such as fr.po or pt-BR.po."
    if instead:
        message = f"This file is not used, because {shown(instead)} is for the same language."
        hint = "Keep one of them."
    return Diagnostic(Code.BAD_TRANSLATION, whole_file(shown(path)), message, hint, "warning")


def lint_translations(program: Program) -> list[Diagnostic]:
    """The faults in each .po file of a story that has no errors."""
    assert program.root.home
    found, title_page = [], program.title_page
    used = translation_files(program.root.home)
    for path, language in po_files(program.root.home).items():
        if used.get(language) != path:
            found.append(_not_used(path, used.get(language)))
            continue
        from wutherwyld.translation.apply import apply
        from wutherwyld.translation.po_files import PoFile

        try:
            file = PoFile(path, read_bytes(path), language)
            found += apply(program, language, [(file, program.root)])
        except StoryError as error:
            found += error.diagnostics
        program.translation, program.title_page = None, title_page
    return found
