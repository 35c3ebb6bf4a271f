"""Finds what formatting would change in a story's files, and writes it."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from wutherwyld.authoring.formatting.layout import formatted
from wutherwyld.check.checker import check
from wutherwyld.check.packages import read_file
from wutherwyld.check.program import Program
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, span_of
from wutherwyld.diagnostics.source import Source
from wutherwyld.gc_pause import gc_paused
from wutherwyld.project.files import Home, read_bytes
from wutherwyld.project.writing import rewrite_file
from wutherwyld.syntax import nodes

# The checker finds some of these too: `Hello there` parses, as a call.
_SYNTAX = {Code.BARE_PROSE, Code.SYNTAX, Code.MISPLACED, Code.MISSING_BLOCK, Code.MISSING_COLON}
_LINE_END = re.compile(r"\r\n|\n|\r")


class Change(NamedTuple):
    path: Path
    source: Source
    text: str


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
        else:
            changes.append(Change(path, trees[path].source, text))
    return changes, errors


def write(change: Change) -> None:
    """Write a file in the encoding and with the line ends that it had. Raises OSError."""
    source = change.source
    ends = Counter(_LINE_END.findall(read_bytes(change.path).decode(source.encoding, "replace")))
    text = change.text.replace("\n", max(ends, key=ends.__getitem__, default="\n"))
    rewrite_file(change.path, ("\ufeff" * source.has_bom + text).encode(source.encoding))
