"""`lint --deep`: the faults and unreached lines that only playing can find."""

from wutherwyld.check.program import Program
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import (
    Diagnostic,
    StoryError,
    in_file_order,
    with_advice,
)
from wutherwyld.loading.with_tests import UnderTest, under_test
from wutherwyld.runtime.inside import linked_of
from wutherwyld.search.formula_cache import with_formula_cache
from wutherwyld.testing import coverage
from wutherwyld.testing.random_play import RandomPlayer
from wutherwyld.testing.reproduce import Reproduction, reproduce
from wutherwyld.testing.runner import run_test
from wutherwyld.text.counts import counted

# Play goes on past the fewest games only while something is still unreached.
_FEWEST_GAMES, _MOST_GAMES = 200, 5_000
_MOST_CHOICES = 60_000


def look_deep(program: Program, encoding: str = "utf-8") -> list[Diagnostic]:
    """Faults met in seeded games, and what neither those games nor the story's tests reached.

    Each fault's hint holds a test, written in the characters that `encoding` has.
    """
    try:
        tested = under_test(program, traced=True)
    except StoryError as error:
        return error.diagnostics
    story, linked = tested.game, linked_of(tested.game)
    if linked.to_play is None:
        return []  # a library's lines are reached by the stories that use it
    for test in tested.tests:
        run_test(test.story, test.routine)
    by_tests = coverage.reached_by_tests(tested)
    targets, player = coverage.targets(linked), RandomPlayer(with_formula_cache(linked), seed=0)
    by_games = player.story.reached
    assert by_games is not None
    wanted, found = {target.traced for target in targets} - by_tests, player.findings
    while found.games < _MOST_GAMES and found.choices < _MOST_CHOICES and not found.too_slow:
        player.play(found.games)
        if found.games >= _FEWEST_GAMES and wanted <= by_games:
            break
    # A run that was cut short has too few games to call anything unreached.
    missed = [] if found.too_slow else coverage.missed(targets, by_tests | by_games)
    faults = [reproduce(story, fault, encoding) for fault in found.faults.values()]
    return in_file_order(
        [
            *(_unreached(t, found.games) for t in missed),
            *(_with_test(fault, tested) for fault in faults),
        ]
    )


def _unreached(target: coverage.Target, games: int) -> Diagnostic:
    message = f"This {target.sort} was not reached in {counted(games, 'game')} or by any test."
    hint = "It may only be rare. A test that reaches it counts."
    return Diagnostic(Code.NOT_REACHED, target.span, message, hint, "warning")


def _with_test(reproduction: Reproduction, tested: UnderTest) -> Diagnostic:
    found, test = reproduction.failure.diagnostic, reproduction.test.rstrip()
    advice = test and f"To replay it, add this test{tested.where_to_add}:\n{test}"
    return with_advice(found, advice)
