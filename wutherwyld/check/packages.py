"""Reads a story and, through `use`, every story that it builds on."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from wutherwyld.check.copied_files import without_copies
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Package
from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import Source
from wutherwyld.diagnostics.spelling import did_you_mean
from wutherwyld.project import files, uses
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.project.files import Home
from wutherwyld.syntax import nodes
from wutherwyld.syntax.declarations import parse_file

# Gives a file's tree, with its tests or without. An editor supplies its own, for unsaved text.
FileReader = Callable[[Path, bool], nodes.File]

_BUILT_IN = """\
# The root of every kind.
kind thing:
    # Runs before the body, each time the thing is played.
    on enter:
        pass
    # Runs after the body.
    on exit:
        pass

# Something to play.
kind scene

# What is played when a game starts.
kind story:
    # Who wrote it, for the title page.
    def author = ""
    # A sentence or two about it, for the title page.
    def blurb = ""
    # The path of a picture for the title page.
    def cover = ""
    # The language that it is written in, such as "en" or "pt-BR".
    def language = ""
    # The identifier that catalogues of interactive fiction know it by.
    def ifid = ""
    # The address of its home on the web, for the title page.
    def website = ""
    # Whether players may take a choice back.
    def undo = true

# A way for the game to end: `end NAME` plays it and stops.
kind ending:
    # Whether reaching this ending wins the game.
    var won = false
"""


def read_file(path: Path, tests: bool) -> nodes.File:
    source, warnings = files.read(path)
    file = parse_file(source, tests=tests)
    file.diagnostics += warnings
    return file


@cache
def built_in_file() -> nodes.File:
    return parse_file(Source("<built-in>", _BUILT_IN))


def built_in_package() -> Package:
    """The first package of every program."""
    package = Package("built-in", None)
    package.files.append(built_in_file())
    return package


def gather(home: Home, tests: bool, read: FileReader, unsaved: Iterable[Path] = ()) -> Program:
    """A program with its packages read, and nothing declared yet."""
    gatherer = _Gatherer(Program([built_in_package()]), read, unsaved)
    gatherer.load(home, tests, ())
    return gatherer.program


class _Gatherer:
    def __init__(self, program: Program, read: FileReader, unsaved: Iterable[Path]) -> None:
        self.program, self.read = program, read
        self.unsaved = {path: files.home_of(path) for path in unsaved}
        self.loaded: dict[Home, Package] = {}

    def load(self, home: Home, tests: bool, chain: tuple[Home, ...]) -> Package:
        package = Package(home.name, home)
        try:
            paths = set(files.story_files(home))
        except StoryError as error:
            paths = set()
            self._report_unread(*error.diagnostics)
        paths |= {path for path, its_home in self.unsaved.items() if its_home == home}
        read: dict[Path, nodes.File] = {}
        for path in sorted(paths, key=files.file_order):
            try:
                if tests or not home.is_for_tests(path):
                    read[path] = self.read(path, tests)
            except StoryError as error:
                self._report_unread(*error.diagnostics)
        for path, file in without_copies(read).items():
            package.files.append(file)
            package.paths[file.source] = path
            self.program.diagnostics += file.diagnostics
            self.program.incomplete |= file.incomplete
            for use in file.declarations:
                if isinstance(use, nodes.Use) and (used := self._use(use, path, (*chain, home))):
                    package.uses.append(used)
        taken = {other.name for other in self.program.packages}
        while package.name in taken:
            package.name += "+"
        self.program.packages.append(package)
        self.loaded[home] = package
        return package

    def _use(self, use: nodes.Use, beside: Path, chain: tuple[Home, ...]) -> Package | None:
        home = uses.resolve(use.target, use.is_path, beside)
        if home is None:
            self._report_unread(_not_found(use, beside))
        elif home in chain:
            circle = " uses ".join(link.name for link in (*chain[chain.index(home) :], home))
            hint = "The files of one story share their names without `use`."
            if home != chain[-1]:
                hint = "Move what they share to a story that both use."
            self._report_unread(
                Diagnostic(Code.USE_CYCLE, use.span, f"This goes in a circle: {circle}.", hint)
            )
        elif len(chain) > limits.NESTING:
            message = f"Stories use one another more than {limits.NESTING} deep."
            self._report_unread(Diagnostic(Code.TOO_DEEP, use.span, message))
        else:
            return self.loaded.get(home) or self.load(home, False, chain)
        return None

    def _report_unread(self, *diagnostics: Diagnostic) -> None:
        self.program.diagnostics += diagnostics
        self.program.incomplete = True


def _not_found(use: nodes.Use, beside: Path) -> Diagnostic:
    if use.is_path:
        message = f'There is no story at "{use.target}".'
        hint = "Give the path from this file to a .wyld file, or to a folder with main.wyld."
        if use.target in bundled_stories():
            hint = f"A bundled story takes no quotes: use {use.target}"
    else:
        message = f"No bundled story is called `{use.target}`."
        hint = did_you_mean(use.target, bundled_stories())
        if not hint or uses.resolve(use.target, True, beside):
            hint = f'For a story of your own, give its path in quotes: use "{use.target}"'
    return Diagnostic(Code.NO_STORY, use.span, message, hint)
