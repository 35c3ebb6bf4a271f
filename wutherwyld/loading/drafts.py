"""A story as it read at one moment while it was being edited."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from wutherwyld.check.checker import check_program
from wutherwyld.check.lint import add_warnings
from wutherwyld.check.packages import built_in_package
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Package
from wutherwyld.compiler.recompiling import Compilation
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, in_file_order
from wutherwyld.loading.following import Following
from wutherwyld.loading.from_source import compile_snippet
from wutherwyld.loading.with_tests import UnderTest, with_its_tests
from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.runtime.game import Story
from wutherwyld.runtime.linked_story import FunctionMaker
from wutherwyld.syntax import nodes
from wutherwyld.syntax.declarations import parse_file
from wutherwyld.translation.translating import is_translated, translate


class Recipe(NamedTuple):
    """What all of one builder's drafts have in common."""

    tests: bool
    language: str  # or "" for the story's own
    build: FunctionMaker


class Draft:
    """The next draft changes this one's `program` and `files` in place.

    Its stories stay right all the same: if one needs a routine that it has not yet compiled, the
    draft's texts are checked again for it.
    """

    def __init__(self, following: Following, files: dict[Path, nodes.File], recipe: Recipe) -> None:
        self.program, self.files = following.program, files  # by their real paths
        self.errors = self.program.errors
        self._found = [*self.program.diagnostics]
        self._following: Following | None = following
        self._recipe = recipe
        self._texts = [(package, package.paths) for package in self.program.packages]
        self._stories: dict[bool, Story] = {}

    def supersede(self) -> None:
        self._following = None

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """All that `lint` finds. This reads the whole story, so it is the slow part."""
        if self.errors and not self._following:
            return self._found
        program = self._checked().program
        kept, program.diagnostics = program.diagnostics, [*self._found]
        try:
            return add_warnings(program, run=lambda each: self._story(each is program)).diagnostics
        finally:
            program.diagnostics = kept

    def story(self) -> Story:
        """The game, as players get it. Raises StoryError, or ChoiceError for its language."""
        return self._translated or self._story(with_fixtures=False)

    @cached_property
    def _translated(self) -> Story | None:
        """A translation is woven into a program, so it needs one that no edit will change."""
        if self.errors or not is_translated(self._checked().program, self._recipe.language):
            return None
        game = Following(self._checked_again()).game()
        game.program.diagnostics += self._found
        translate(game.program, self._recipe.language)
        if game.program.errors:
            raise StoryError(game.program.diagnostics)
        return self._link(lambda: game, in_file_order(game.program.diagnostics))

    def under_test(self) -> UnderTest:
        """Raises StoryError."""
        return with_its_tests(self._story(False), self._story(True), self._checked().program)

    @gc_paused()
    def _story(self, with_fixtures: bool) -> Story:
        if self.errors:
            raise StoryError(self._found)
        if with_fixtures not in self._stories:
            checked = self._checked()
            if with_fixtures and checked.game() is checked:
                return self._story(with_fixtures=False)
            self._stories[with_fixtures] = self._link(
                lambda: self._checked() if with_fixtures else self._checked().game(), self._found
            )
        return self._stories[with_fixtures]

    def _link(self, checked: Callable[[], Following], warnings: list[Diagnostic]) -> Story:
        def later() -> Compilation:
            return checked().compilation()

        linked = checked().link(later, self._recipe.build)
        return Story(
            linked,
            lambda text, sort: compile_snippet(later().numbering, linked, text, sort),
            [package.home for package in checked().program.packages if package.home],
            warnings,
        )

    def _checked(self) -> Following:
        if self._following is None:
            self._following = Following(self._checked_again())
        return self._following

    def _checked_again(self) -> Program:
        (built_in, _), *rest = self._texts
        fresh = {built_in: built_in_package()}
        for old, paths in rest:
            package = fresh[old] = Package(old.name, old.home)
            package.paths, package.uses = paths, [fresh[used] for used in old.uses]
            tests = self._recipe.tests and old is rest[-1][0]
            package.files = [parse_file(source, tests=tests) for source in paths]
        return check_program(Program([*fresh.values()]))
