"""Finds a stray copy of a story's file, which would otherwise cost an error for each name."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.project.files import composed
from wutherwyld.syntax import nodes

_Declared = tuple[type, str]


def without_copies(files: dict[Path, nodes.File]) -> dict[Path, nodes.File]:
    """Each copy is left with one error, and no declarations.

    A copy declares mostly what another file does, and has that file's path with more in it.
    """
    declared = {path: _declared(file) for path, file in files.items()}
    first: dict[_Declared, Path] = {}
    kept = dict(files)
    for path in sorted(files, key=lambda path: len(str(path))):
        shared = Counter(first[each] for each in declared[path] if each in first)
        for other, count in shared.most_common(1):
            most = max(len(declared[path]), len(declared[other]))
            if 2 * count > most and _extends(path, other):
                kept[path] = _emptied(files[path], files[other], declared[path])
        for each in declared[path] if kept[path] is files[path] else ():
            first.setdefault(each, path)
    return kept


def _declared(file: nodes.File) -> set[_Declared]:
    found: set[_Declared] = set()
    for node in file.declarations:
        named = node.replacement if isinstance(node, nodes.Amend) else node
        if isinstance(name := getattr(named, "name", None), nodes.Name):
            found.add((type(node), name.name))
        elif isinstance(node, nodes.Test):
            found.add((nodes.Test, node.title))
    return found


def _extends(path: Path, other: Path) -> bool:
    """As `inn - Copy` and `Copy of inn` extend `inn`, and `hills (1)/inn` and `old/inn` do."""
    ours, theirs = (composed(each.stem).lower() for each in (path, other))
    return theirs in ours and len(str(path)) > len(str(other))


def _emptied(copy: nodes.File, original: nodes.File, declared: set[_Declared]) -> nodes.File:
    message = f"This file looks like a copy of {original.source.path}."
    hint = "Move it out of the story's folder. If it is no copy, rename what both declare."
    found = Diagnostic(Code.REPEATED_NAME, SourceRange(copy.source, 0, 0), message, hint)
    names = {name for _, name in declared}
    return replace(copy, declarations=[], diagnostics=[found], doubtful_names=names)
