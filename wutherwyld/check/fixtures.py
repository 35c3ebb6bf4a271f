"""Takes a story's fixtures away, to leave the game that players get.

A fixture is whatever the `tests` folder declares, besides `test` and `always`. Only the tests in
that folder are run with the fixtures.
"""

from collections.abc import Iterator
from dataclasses import replace

from wutherwyld.check.checker import check_program
from wutherwyld.check.graphs import reachable, reversed_edges
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Package, Symbol
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, in_file_order
from wutherwyld.syntax import nodes

_NOT_PLAYED = "The `tests` folder is no part of the game."


def game_of(program: Program) -> Program:
    """A story that was checked with its tests and has no errors, checked without its fixtures.

    Of the `tests` folder it keeps each `test`, `always` and `def` that needs no fixture, since
    none of those can change a game. With no fixtures, it is the same program.
    """
    root = program.root
    written = [n for f in root.files if root.is_for_tests(f.source) for n in f.declarations]
    if all(isinstance(node, nodes.Test | nodes.Always) for node in written):
        return program
    uses = [node for node in root.declarations() if isinstance(node, nodes.Use)]
    used = dict(zip(uses, root.uses, strict=True))
    kept_uses = [package for use, package in used.items() if not root.is_for_tests(use.span.source)]
    seen = {program.packages[0], root}.union(*(package.sees for package in kept_uses))
    left_out = _left_out(program, written, seen)

    fresh = {p: Package(p.name, p.home) for p in program.packages if p in seen}
    for old, new in fresh.items():
        new.paths, new.files = old.paths, old.files
        new.uses = [fresh[package] for package in (kept_uses if old is root else old.uses)]
    fresh[root].files = [
        replace(file, declarations=[node for node in file.declarations if node not in left_out])
        for file in root.files
    ]
    game = Program([*fresh.values()])
    game.diagnostics = [found for p in game.packages for f in p.files for found in f.diagnostics]
    if misused := in_file_order(_fixtures_in_the_game(program)):
        check_program(game).diagnostics = misused
    elif check_program(game).errors:
        game.diagnostics = [replace(d, hint=f"{_NOT_PLAYED} {d.hint}".strip()) for d in game.errors]
    return game


def _left_out(program: Program, written: list[nodes.Node], seen: set[Package]) -> set[nodes.Node]:
    root = program.root
    formulas: dict[Symbol, nodes.Node] = {
        program.meaning[node.name]: node
        for node in written
        # One that hides a used story's name would change the game.
        if isinstance(node, nodes.Def) and node.name.name not in root.inherited
    }
    harmless = {
        *formulas.values(),
        *(n for n in written if isinstance(n, nodes.Test | nodes.Always)),
    }
    fixtures = [node for node in written if node not in harmless]
    needs: dict[nodes.Node, list[nodes.Node]] = {node: [] for node in harmless}
    for node in harmless:
        for symbol in (named.origin for named in program.named_in(node) if named.noun != "local"):
            if symbol in formulas:
                needs[node].append(formulas[symbol])
            elif root.is_for_tests(symbol.span.source) or symbol.package not in seen:
                fixtures.append(node)
    needed_by = reversed_edges(needs)
    return set(reachable(fixtures, lambda node: needed_by.get(node, ()), set()))


def _fixtures_in_the_game(program: Program) -> Iterator[Diagnostic]:
    root = program.root
    test_files = {source for source in root.paths if root.is_for_tests(source)}
    for name, symbol in program.meaning.items():
        span = symbol.origin.span
        if span.source in test_files and name.span.source not in test_files:
            if symbol.name not in root.inherited:
                message = f"`{name.name}` is declared in {span.source.path}. {_NOT_PLAYED}"
                hint = "Move it out of that folder. If only a test uses it, move the test in."
                yield Diagnostic(Code.UNKNOWN_NAME, name.span, message, hint)
