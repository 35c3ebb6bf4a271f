"""Writes a story's .po file for a language, or brings it up to date."""

from pathlib import Path
from typing import NamedTuple

import polib

from wutherwyld.check.plurals import plural_example
from wutherwyld.check.program import Program
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, span_of
from wutherwyld.project.files import read_bytes
from wutherwyld.project.writing import rewrite_file
from wutherwyld.syntax import nodes
from wutherwyld.text.languages import plural_header
from wutherwyld.translation.apply import read
from wutherwyld.translation.finding import translation_file
from wutherwyld.translation.interface import interface_messages
from wutherwyld.translation.merge import merged
from wutherwyld.translation.messages import Message, StoryMessages
from wutherwyld.translation.po_files import PoFile
from wutherwyld.translation.translating import places_for


class Update(NamedTuple):
    path: Path
    entries: list[polib.POEntry]  # without the obsolete ones
    inherited: int  # how many more messages the used stories translate
    warnings: list[Diagnostic]
    left_out: list[tuple[nodes.Node, nodes.Node]]  # a text, and what compares it


def update(program: Program, language: str) -> Update:
    """Raises StoryError if the file cannot be read, and OSError if it cannot be written."""
    assert program.root.home
    path = translation_file(program.root.home, language)
    before = read_bytes(path) if path.exists() else b""
    old, story = PoFile(path, before, language), StoryMessages(program, language)
    _refuse_a_guess(old)
    messages = [*story.messages, *interface_messages()]
    for message in messages:
        _add_advice(message, old)
    file = old.entries
    used = [
        (PoFile(theirs, read_bytes(theirs), code), package)
        for package, code, theirs in places_for(program, language)
        if theirs and package is not program.root
    ]
    taken = read(story, used).taken if used else set()
    inherited = {message for message in messages if message.identity in taken}
    file[:] = merged(old, story, messages, inherited)
    _complete_header(file, program.root.name, language)
    text = f"{file}\n{old.last_comments()}".rstrip("\n") + "\n"
    data = text.replace("\n", "\r\n" if b"\r\n" in before else "\n").encode()
    if data != before:
        path.parent.mkdir(exist_ok=True)
        path.touch()
        rewrite_file(path, data)
    warnings = read(story, [(PoFile(path, data, language), program.root)]).warnings
    current = [entry for entry in file if not entry.obsolete]
    return Update(path, current, len(messages) - len(current), warnings, story.left_out)


def _refuse_a_guess(file: PoFile) -> None:
    for found in file.warnings:
        if found.code == Code.ENCODING:
            message = f"{found.message} That is a guess, so the file is left as it is."
            hint = "Save it in UTF-8, or give its encoding as the `charset` in its header."
            raise StoryError([Diagnostic(Code.BAD_PO_FILE, span_of(found), message, hint)])


def _add_advice(message: Message, file: PoFile) -> None:
    if message.runs and "plural(" in message.text:
        message.notes.append(f"In this language: {{{plural_example(file.plurals)}}}")


def _complete_header(file: polib.POFile, name: str, language: str) -> None:
    usual = {
        "Project-Id-Version": name,
        "PO-Revision-Date": "",
        "Last-Translator": "",
        "Language-Team": "",
        "Language": language.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": plural_header(language),
    }
    given = {key: value for key, value in file.metadata.items() if "EXPRESSION" not in value}
    file.metadata = usual | given | {"Content-Type": "text/plain; charset=UTF-8"}
