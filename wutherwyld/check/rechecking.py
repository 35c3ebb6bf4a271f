"""Keeps a checked program up to date while only its bodies and its words in quotes are edited.

No other routine can gain an error from that, since neither declares a type. So if the program
began with none, all that it has are in the bodies that were edited since it last had none.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from wutherwyld.check.anytime import has_chance
from wutherwyld.check.checker import check_again
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Routine, Symbol
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes
from wutherwyld.syntax.edits import Edit, nodes_in


class Reach(NamedTuple):
    """What the checker found in a body that could matter outside it."""

    effects: dict[str, object]
    named: frozenset[Symbol]  # but for the locals that it declares


class Rechecker:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._began_sound = all(found.code == Code.ENCODING for found in program.diagnostics)
        self._order = {routine: n for n, routine in enumerate(program.routines)}
        self._suspects: set[Routine] = set()

    def can_follow(self, edits: Sequence[Edit]) -> bool:
        of_bodies = (edit.bodies is not None and not edit.file.incomplete for edit in edits)
        # A story's language decides how every `plural` is checked.
        of_language = any(routine.name == "language" for routine in self._reworded(edits))
        return self._began_sound and all(of_bodies) and not of_language

    def follow(self, edits: Sequence[Edit]) -> dict[Routine, Reach]:
        """Gives each routine that may have changed, with the reach that it had before."""
        program = self.program
        reworded = dict.fromkeys(self._reworded(edits), Reach({}, frozenset()))
        removed = dict(pair for edit in edits for pair in self._move(edit))
        removed |= {each: nodes_in(each.body) for each in self._suspects - removed.keys()}
        before = {routine: reach_of(routine, program, old) for routine, old in removed.items()}
        for routine, old in removed.items():
            program.forget(old)
            routine.forget_checking()
        check_again(program, sorted(removed, key=self._order.__getitem__))
        self._suspects = set(removed) if program.diagnostics else set()
        return before | reworded

    def _reworded(self, edits: Sequence[Edit]) -> Iterator[Routine]:
        for edit, package in product(edits, self.program.packages):
            for symbol in package.symbols_in.get(edit.before, ()) if edit.reworded else ():
                if isinstance(symbol, Routine) and symbol.formula in edit.reworded:
                    yield symbol

    def _move(self, edit: Edit) -> Iterator[tuple[Routine, list[nodes.Node]]]:
        """Move every place to the new text. Gives the routines whose nodes were replaced."""
        program, old, new = self.program, edit.before, edit.file.source
        removed = {id(body): gone for body, gone in edit.bodies or ()}
        for package in (each for each in program.packages if old in each.paths):
            package.paths = {new if each is old else each: p for each, p in package.paths.items()}
            # A game's copy of a file may leave some of its declarations out.
            package.files = [
                replace(edit.file, declarations=file.declarations) if file.source is old else file
                for file in package.files
            ]
            package.symbols_in[new] = package.symbols_in.pop(old, [])
            for symbol in package.symbols_in[new]:
                was, symbol.span = symbol.span, edit.moved(symbol.span)
                if was in program.redeclared:
                    program.redeclared ^= {was, symbol.span}
                if isinstance(symbol, Routine):
                    for local in (*symbol.locals_in, *symbol.locals):
                        local.span = edit.moved(local.span)
                    if symbol.formula and symbol.formula.span.source is old:  # one never written
                        symbol.formula.span = symbol.span
                    if id(symbol.body) in removed:
                        yield symbol, removed[id(symbol.body)]
        for call, media in program.media.items():
            if media.span.source is old:
                program.media[call] = media._replace(span=edit.moved(media.span))


def reach_of(routine: Routine, program: Program, inside: list[nodes.Node] | None = None) -> Reach:
    inside = [*routine.walk()] if inside is None else inside
    names = [node for node in inside if isinstance(node, nodes.Name)]
    named = {program.meaning[name] for name in names if name in program.meaning}
    effects = {key: value for key, value in vars(routine).items() if key not in ("span", "locals")}
    if program.anytime:  # whose options are not offered inside a roll
        effects["chance"] = has_chance(inside, program)
    return Reach(effects, frozenset(named.difference(routine.locals)))
