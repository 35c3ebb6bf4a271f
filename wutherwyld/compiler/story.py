"""Compiles a whole story."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

from wutherwyld.check.program import Media, Program, Translation
from wutherwyld.check.scope import typed_by
from wutherwyld.check.symbols import (
    Member,
    OptionName,
    Package,
    Routine,
    Shape,
    Symbol,
    Table,
    Thing,
    Variable,
)
from wutherwyld.check.tables import runs_of
from wutherwyld.check.types import INT
from wutherwyld.compiled import story as compiled
from wutherwyld.compiled.instructions import Constant
from wutherwyld.compiled.lazy import LazyBodies
from wutherwyld.compiled.words import ENGLISH
from wutherwyld.compiler import renames, routines
from wutherwyld.compiler.constants import dice_numbers, text_spans
from wutherwyld.compiler.numbering import Numbering, media_in
from wutherwyld.compiler.sites import numbered
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.diagnostics.source import Source
from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.text.sentences import Interface


@gc_paused()
def compile_story(
    program: Program, *, tests: bool = False, lazily: bool = False
) -> compiled.CompiledStory:
    """Raises StoryError if the program has any error.

    With `lazily`, each body is compiled when it is asked for. That suits a tool which runs a
    small part of a story and does not store the result.
    """
    if program.errors:
        raise StoryError(program.diagnostics)
    story = compile_numbered(Numbering(program), tests=tests)
    if not lazily:
        story["bodies"], story["fingerprints"] = [*story["bodies"]], {**story["fingerprints"]}
    return story


def compile_numbered(numbering: Numbering, *, tests: bool) -> compiled.CompiledStory:
    """Lazily, for a program with no errors."""
    wanted = [routine for routine in numbering.routines if tests or routine.role != "test"]
    bodies = LazyBodies(partial(routines.body, numbering), wanted)
    return _Declarations(numbering).story(wanted, bodies)


class _Declarations:
    def __init__(self, numbering: Numbering) -> None:
        self.numbering, self.program = numbering, numbering.program
        in_play = (routine for routine in self.program.routines if routine.role != "test")
        self.assigned: set[Member] = {callee for routine in in_play for callee in routine.calls}

    def story(
        self, wanted: list[Routine], bodies: Sequence[compiled.Body]
    ) -> compiled.CompiledStory:
        numbers, root = self.numbering, self.program.root
        named = dict(zip(numbered(map(routines.plain_name, wanted)), wanted, strict=True))
        title = root.story.title.formula if root.story and root.story.title else None
        packages = {file.source: package for package in numbers.packages for file in package.files}
        translation = self.program.translation
        return {
            "files": [_file(packages.get(source, root), source) for source in numbers.sources],
            "packages": [self._package(package) for package in numbers.packages],
            "kinds": [self._shape(kind) for kind in numbers.kinds],
            "things": [self._thing(thing) for thing in numbers.things],
            "enums": [
                {**self._named(enum), "members": [numbers.members[m] for m in enum.members]}
                for enum in numbers.enums
            ],
            "members": [self._named(member) for member in numbers.members],
            "tables": [self._table(table) for table in numbers.tables],
            "variables": [self._variable(variable) for variable in numbers.variables],
            "cells": [(numbers.variables[v], self._thing_number(t)) for v, t in numbers.cells],
            "routines": [
                routines.declaration(numbers, routine, name) for name, routine in named.items()
            ],
            "bodies": bodies,
            "media": [_media(media) for media in media_in(self.program)],
            "renamed": renames.renamed(self.program, named),
            "renamed_fields": renames.renamed_fields(numbers),
            "fingerprints": renames.Fingerprints(lambda: renames.fingerprints(numbers, named, {})),
            "edition": edition_of(self.program),
            "story": self._thing_number(root.story),
            "title": title.span.text[1:-1] if title else "",
            "title_page": self._title_page(),
            "panels": {name: numbers.routine(panel) for name, panel in root.panels.items()},
            "always": [numbers.routine(routine) for routine in wanted if routine.role == "always"],
            "anytime": [*map(numbers.routine, self.program.anytime)],
            "tests": [
                (routine.name, numbers.routine(routine))
                for routine in wanted
                if routine.role == "test" and routine.package is root
            ],
            "prospects": self._routine(_prospects(root)),
            "words": ENGLISH | (translation.words if translation else {}),
            "interface": _interface(translation) if translation else None,
        }

    def _title_page(self) -> compiled.TitlePage:
        page = self.program.title_page
        return {
            "author": page.author,
            "blurb": text_spans([page.blurb]),
            "language": page.language,
            "ifid": page.ifid,
            "website": page.website,
            "undo": page.undo,
            "cover": self.numbering.media[page.cover.path] if page.cover else None,
        }

    def _package(self, package: Package) -> compiled.Package:
        return {
            "name": package.name,
            "files": [self.numbering.sources[file.source] for file in package.files],
            "uses": [self.numbering.packages[used] for used in package.uses],
        }

    def _named(self, symbol: Symbol) -> compiled.Named:
        return {"name": symbol.name, "package": self.numbering.packages[symbol.package]}

    def _routine(self, routine: Member | None) -> int | None:
        return self.numbering.routine(routine) if isinstance(routine, Routine) else None

    def _thing_number(self, thing: Thing | None) -> int | None:
        return self.numbering.things[thing] if thing else None

    def _shape(self, shape: Shape) -> compiled.Kind:
        return {
            **self._named(shape),
            "parent": self.numbering.kinds[shape.parent] if shape.parent else None,
            "members": {key: self._routine(member) for key, member in shape.members.items()},
        }

    def _thing(self, thing: Thing) -> compiled.Thing:
        place = self.numbering.place(thing.span)
        return {**self._shape(thing), "place": place, "title": self._routine(thing.title)}

    def _table(self, table: Table) -> compiled.Table:
        numbers = self.numbering
        entries: list[tuple[range, Constant]] = [
            *((rows, {"thing": numbers.things[thing]}) for rows, thing in table.entries),
            *((rows, {"routine": numbers.routine(formula)}) for rows, formula in table.formulas),
        ]
        return {
            **self._named(table),
            "title": self._routine(table.title),
            "holds": numbers.type(table.kind),
            "dice": [(times, *dice_numbers(dice)) for times, dice in table.dice],
            "bonus": table.bonus,
            "rows": [(run[0], run[-1]) for run in runs_of(table.rows)],
            "entries": [(rows.start, rows.stop - 1, content) for rows, content in entries],
        }

    def _variable(self, variable: Variable) -> compiled.Variable:
        declared: compiled.Variable = {
            "name": variable.name,
            "package": self.numbering.packages[variable.package],
            "key": variable.key,
            "type": self.numbering.type(typed_by(variable).result),
            "assigned": variable.origin in self.assigned,
            "initial": self.numbering.routine(variable.initial),
        }
        if isinstance(variable, OptionName) and not variable.owner:
            package = (variable.holder or variable).package
            declared["package"] = self.numbering.packages[package]
            declared["name"] = renames.picks_name(variable).removeprefix(f"{package.name}.")
        if variable.title:
            declared["title"] = self.numbering.routine(variable.title)
        if variable.spendable:
            declared["spendable"] = self.numbering.routine(variable.spendable)
        if variable.price_note:
            declared["price_note"] = self.numbering.routine(variable.price_note)
        if variable.on_change:
            declared["on_change"] = self.numbering.routine(variable.on_change)
        return declared


def edition_of(program: Program) -> str:
    *used, own = ((p.name, *(file.source.text for file in p.files)) for p in program.packages)
    content = _hash_of(tuple(used)).copy()
    content.update(_as_bytes(own))
    return content.hexdigest()[:16]


@lru_cache(maxsize=4)  # an edit seldom changes the stories that are used
def _hash_of(packages: tuple[tuple[str, ...], ...]) -> "hashlib._Hash":
    return hashlib.sha256(b"".join(map(_as_bytes, packages)))


def _as_bytes(texts: tuple[str, ...]) -> bytes:
    return b"".join(text.encode("utf-8", "replace") + b"\0" for text in texts)


def _interface(translation: Translation) -> Interface:
    return {
        "sentences": translation.sentences,
        "plurals": translation.plurals,
        "plural_table": [*translation.plural_table],
        "panels": translation.panels,
    }


def _media(media: Media) -> compiled.Media:
    name = f"{media.package.name}/{media.name}"
    return {"kind": "sound" if media.sort == "sound" else "picture", "name": name}


def _prospects(root: Package) -> Routine | None:
    found = root.find("prospects")
    is_formula = isinstance(found, Routine) and found.role == "def" and not found.parameters
    return found if isinstance(found, Routine) and is_formula and found.result is INT else None


def _file(package: Package, source: Source) -> compiled.File:
    path = Path(source.path).absolute()
    if package.home and path.is_relative_to(package.home.path.parent):
        path = path.relative_to(package.home.path.parent)
        return {"name": path.as_posix(), "text": source.text}
    return {"name": path.name, "text": source.text}
