"""Gives a checked story its translation. A story that has none imports nothing for it."""

from wutherwyld.check.program import Program
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import Source, Span
from wutherwyld.languages import is_english, standard_code
from wutherwyld.loading.builds import Input, digest
from wutherwyld.project.files import read_bytes
from wutherwyld.project.translations import translation_files
from wutherwyld.runtime.errors import ChoiceError


def translate(program: Program, language: str) -> list[Input]:
    """Gives what it asked of the disk. Raises StoryError, or ChoiceError if there is no such file.

    With no language it is the story's own, for which a file holds only the interface and the used
    stories' text.
    """
    home, own = program.root.home, standard_code(program.title_page.language or "en")
    assert home
    if not language and is_english(own):
        return []
    language, files = language or own, translation_files(home)
    path = files.get(language)
    inputs: list[Input] = [("translation", str(home.path), language, str(path or ""))]
    if path:
        from wutherwyld.localization.apply import apply
        from wutherwyld.localization.po_files import PoFile

        file = PoFile(path, data := read_bytes(path), language)
        found = apply(program, file)
        program.diagnostics += [each for each in found if each.code != Code.MISSING_INSERTION]
        if not any(file.in_use()):
            program.diagnostics.append(_nothing_translated(file.source))
        inputs.append(("content", str(path), digest(data)))
    elif language != own:
        raise ChoiceError(
            f"{home.name} has no translation into {language}. "
            f"Its languages are: {', '.join(dict.fromkeys([own, *files]))}. "
            "To begin one, use `wutherwyld translate`."
        )
    return inputs


def _nothing_translated(file: Source) -> Diagnostic:
    message = "Nothing in this file is translated yet, so the source's text is shown."
    hint = "`wutherwyld translate` gives it an entry for each text. Fuzzy entries are not used."
    return Diagnostic(Code.BAD_TRANSLATION, Span(file, 0, 0), message, hint, "warning")


def lint_translations(program: Program) -> list[Diagnostic]:
    """The faults in each .po file of a story that has no errors."""
    assert program.root.home
    found, title_page = [], program.title_page
    for language, path in translation_files(program.root.home).items():
        from wutherwyld.localization.apply import apply
        from wutherwyld.localization.po_files import PoFile

        try:
            found += apply(program, PoFile(path, read_bytes(path), language))
        except StoryError as error:
            found += error.diagnostics
        program.translation, program.title_page = None, title_page
    return found
