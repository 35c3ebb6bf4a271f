"""`lint --deep`: the faults and unreached lines that only playing can find."""

from wutherwyld.check.program import Program
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, in_file_order, span_of
from wutherwyld.testing import coverage
from wutherwyld.testing.formatting import counted
from wutherwyld.testing.formula_cache import with_formula_cache
from wutherwyld.testing.random_play import RandomPlayer
from wutherwyld.testing.reproduce import Reproduction, reproduce
from wutherwyld.testing.runner import run_test
from wutherwyld.testing.stories import with_tests

# Play goes on past the fewest games only while something is still unreached.
_FEWEST_GAMES, _MOST_GAMES = 200, 5_000
_MOST_CHOICES = 60_000


def look_deep(program: Program, encoding: str = "utf-8") -> list[Diagnostic]:
    """Faults met in seeded games, and what neither those games nor the story's tests reached.

    Each fault's hint holds a test, written in the characters that `encoding` has.
    """
    try:
        story = with_tests(program, traced=True)
    except StoryError as error:
        return error.diagnostics
    if program.root.story is None:
        return []  # a library's lines are reached by the stories that use it
    linked = story._linked
    assert linked.reached is not None
    for _, test in linked.tests:
        run_test(linked, test)
    targets, player = coverage.targets(linked), RandomPlayer(with_formula_cache(linked), seed=0)
    by_games = player.story.reached
    assert by_games is not None
    wanted, found = {target.traced for target in targets} - linked.reached, player.findings
    while found.games < _MOST_GAMES and found.choices < _MOST_CHOICES and not found.too_slow:
        player.play(found.games)
        if found.games >= _FEWEST_GAMES and wanted <= by_games:
            break
    # A run that was cut short has too few games to call anything unreached.
    missed = [] if found.too_slow else coverage.missed(targets, linked.reached | by_games)
    faults = [reproduce(story, fault, encoding) for fault in found.faults.values()]
    return in_file_order([*(_unreached(t, found.games) for t in missed), *map(_with_test, faults)])


def _unreached(target: coverage.Target, games: int) -> Diagnostic:
    message = f"This {target.sort} was not reached in {counted(games, 'game')} or by any test."
    hint = "It may only be rare. A test that reaches it counts."
    return Diagnostic(Code.NOT_REACHED, target.span, message, hint, "warning")


def _with_test(reproduction: Reproduction) -> Diagnostic:
    found, test = reproduction.failure.diagnostic, reproduction.test.rstrip()
    hint = "\n".join(filter(None, [found.hint, test and f"To replay it, add this test:\n{test}"]))
    return Diagnostic(found.code, span_of(found), found.message, hint)
