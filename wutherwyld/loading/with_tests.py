"""Loads a story with its tests, which playing leaves out."""

from typing import NamedTuple

from wutherwyld.check.checker import check
from wutherwyld.check.fixtures import game_of
from wutherwyld.check.program import Program
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.loading.from_source import link_program, snippet_compiler
from wutherwyld.loading.stories import language_code
from wutherwyld.project.files import Home
from wutherwyld.runtime.game import Story
from wutherwyld.runtime.inside import linked_of
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.symbols import Routine
from wutherwyld.translation.translating import translate


class LinkedTest(NamedTuple):
    title: str
    routine: Routine
    story: LinkedStory  # with the fixtures, if it is in the `tests` folder


class UnderTest(NamedTuple):
    game: Story  # as players get it, but with the `always` lines of the `tests` folder
    tests: list[LinkedTest]
    has_fixtures: bool

    @property
    def where_to_add(self) -> str:
        """Words for where a test of the game must stand, if that matters."""
        return ", outside tests/" if self.has_fixtures else ""


def load_with_tests(home: Home, *, traced: bool = False, language: str | None = None) -> Story:
    """The game of `under_test`, in a translation if one is named. Raises StoryError."""
    game = _sound_game(check(home))
    if language is not None:
        translate(game, language_code(language))
    return _story(game, traced)


def under_test(program: Program, *, traced: bool = False) -> UnderTest:
    """Raises StoryError. A `traced` story notes what its games reach, for coverage."""
    checked = _sound_game(program)
    game = _story(checked, traced)
    return with_its_tests(game, game if checked is program else _story(program, traced), program)


def with_its_tests(game: Story, with_fixtures: Story, program: Program) -> UnderTest:
    plain, staged = linked_of(game), linked_of(with_fixtures)
    in_game = dict(plain.tests)
    in_folder = {t.name for t in program.tests if program.root.is_for_tests(t.span.source)}
    tests = [
        LinkedTest(title, routine, staged)
        if title in in_folder
        else LinkedTest(title, in_game[title], plain)
        for title, routine in staged.tests
    ]
    return UnderTest(game, tests, with_fixtures is not game)


def _sound_game(program: Program) -> Program:
    if (game := program if program.errors else game_of(program)).errors:
        raise StoryError(game.diagnostics)
    return game


def _story(program: Program, traced: bool) -> Story:
    linked = link_program(program).rebuilt(traced=traced)
    homes = [package.home for package in program.packages if package.home]
    return Story(linked, snippet_compiler(program, linked), homes, [])
