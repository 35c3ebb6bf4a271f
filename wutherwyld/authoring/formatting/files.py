"""Finds what formatting would change in a story's files, and writes it."""

import re
from pathlib import Path
from typing import NamedTuple

from wutherwyld.authoring.formatting.layout import formatted
from wutherwyld.check.checker import check
from wutherwyld.check.packages import read_file
from wutherwyld.check.program import Program
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, span_of
from wutherwyld.diagnostics.source import Source, whole_file
from wutherwyld.project.encodings import decode, encode_like
from wutherwyld.project.files import Home, read_bytes
from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.project.writing import rewrite_file
from wutherwyld.syntax import nodes

# The checker finds some of these too: `Hello there` parses, as a call.
_SYNTAX = {Code.BARE_PROSE, Code.SYNTAX, Code.MISPLACED, Code.MISSING_BLOCK, Code.MISSING_COLON}

# Words that are not all ASCII, with the spaces between those that stand together.
_FOREIGN_WORD = rb"(?<!\S)(?=\S*?[\x80-\xff])\S+"
_FOREIGN_WORDS = re.compile(rb"%s(?:[ \t]+%s)*" % (_FOREIGN_WORD, _FOREIGN_WORD))


class Change(NamedTuple):
    path: Path
    source: Source
    old: bytes
    new: bytes


def syntax_errors(program: Program, file: nodes.File) -> list[Diagnostic]:
    """The errors that keep a file from being formatted, as lint gives them."""
    parsed = [found for found in file.diagnostics if found.severity == "error"]
    own = [error for error in program.errors if span_of(error).source is file.source]
    return [error for error in own if error in parsed or error.code in _SYNTAX] or parsed


@gc_paused()
def changes_in(home: Home, paths: list[Path]) -> tuple[list[Change], list[Diagnostic]]:
    """The changes to some files of a story, and the errors of those that must be left alone."""
    trees: dict[Path, nodes.File] = {}
    texts: dict[Path, str | None] = {}
    errors: list[Diagnostic] = []
    for path in paths:
        try:
            file = trees[path] = read_file(path, True)
        except StoryError as error:
            errors += error.diagnostics
            continue
        parses = all(found.severity != "error" for found in file.diagnostics)
        texts[path] = formatted(file.layout) if parses else None
    unsettled = [path for path, text in texts.items() if text != trees[path].source.text]
    if not unsettled:
        return [], errors
    program = check(home, read=lambda path, tests: trees.get(path) or read_file(path, tests))
    changes = []
    for path in unsettled:
        if (found := syntax_errors(program, trees[path])) or (text := texts[path]) is None:
            errors += found
            continue
        try:
            changes.append(_change(path, trees[path].source, text))
        except StoryError as error:
            errors += error.diagnostics
    return changes, errors


def _change(path: Path, source: Source, text: str) -> Change:
    """The text in the encoding and with the line ends that the file has. Raises StoryError."""
    old = read_bytes(path)
    new = encode_like(text, old, source, "replace")
    # If the guess was wrong, a space or a brace may be half of a letter, and a line break between
    # two words may stand for no space.
    is_guess = not source.encoding.startswith("utf")
    if is_guess and _FOREIGN_WORDS.findall(old) != _FOREIGN_WORDS.findall(new):
        message = "This file is not UTF-8, and formatting it could damage its letters."
        hint = "Save it as plain text, in UTF-8."
        raise StoryError([Diagnostic(Code.ENCODING, whole_file(source.path), message, hint)])
    return Change(path, source, old, new)


def write(change: Change) -> None:
    """Raises OSError, or StoryError if the file can no longer be read."""
    data = read_bytes(change.path)
    if data != change.old or decode(data, change.source.path)[0].text != change.source.text:
        raise OSError(0, "it was changed while it was being formatted")
    rewrite_file(change.path, change.new)
