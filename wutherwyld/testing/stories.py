"""Loads a story with its tests, which playing leaves out."""

from wutherwyld.check.checker import check
from wutherwyld.check.program import Program
from wutherwyld.loading.from_source import link_program, snippet_compiler
from wutherwyld.project.files import Home
from wutherwyld.runtime.game import Story


def load_with_tests(home: Home, *, traced: bool = False) -> Story:
    """Raises StoryError. A `traced` story notes what its games reach, for coverage."""
    return with_tests(check(home), traced=traced)


def with_tests(program: Program, *, traced: bool = False) -> Story:
    linked = link_program(program).rebuilt(traced=traced)
    homes = [package.home for package in program.packages if package.home]
    return Story(linked, snippet_compiler(program, linked), homes, [])
