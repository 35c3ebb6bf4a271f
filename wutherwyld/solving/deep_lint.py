"""`lint --deep`: the faults and unreached lines that only playing and solving can find."""

from collections.abc import Iterator

from wutherwyld.check.program import Program
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import (
    Diagnostic,
    StoryError,
    in_file_order,
    with_advice,
)
from wutherwyld.loading.with_tests import UnderTest, under_test
from wutherwyld.runtime.bodies import Line
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.inside import linked_of
from wutherwyld.runtime.machine import Machine
from wutherwyld.search.formula_cache import with_formula_cache
from wutherwyld.search.stepping import fault_key
from wutherwyld.solving.budget import Budget
from wutherwyld.solving.faults import faults_of
from wutherwyld.solving.question import Question
from wutherwyld.solving.solution import Solution
from wutherwyld.testing import coverage
from wutherwyld.testing.random_play import Findings, RandomPlayer
from wutherwyld.testing.reproduce import reproduce
from wutherwyld.testing.runner import run_test
from wutherwyld.text.counts import counted

# Play goes on past the fewest games only while something is still unreached.
_FEWEST_GAMES, _MOST_GAMES = 200, 5_000
_MOST_CHOICES = 60_000
_POSITIONS = 50_000


def look_deep(program: Program, encoding: str = "utf-8") -> list[Diagnostic]:
    """Faults met in seeded games or by solving, and what those and the tests did not reach.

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
    faults = [reproduce(story, fault, encoding) for fault in found.faults.values()]
    findings = [_with_test(fault.failure.diagnostic, fault.test, tested) for fault in faults]
    # A run that was cut short has too few games to call anything unreached.
    if not found.too_slow:
        findings += _by_solving(tested, targets, by_tests | by_games, found, encoding)
    return in_file_order(findings)


def _by_solving(
    tested: UnderTest,
    targets: list[coverage.Target],
    reached: coverage.Reached,
    by_games: Findings,
    encoding: str,
) -> Iterator[Diagnostic]:
    """The faults that are too rare for the games to have met, and what is still unreached."""
    linked = linked_of(tested.game)
    lines = {each.traced for each in targets if isinstance(each.traced, Line)} - reached
    question = Question(linked, story_to_play(linked), [Machine(linked)], traced=lines)
    solution = Solution(question, question.starts[0], Budget(_POSITIONS))
    faults = faults_of(solution, tested.game, (), encoding)
    met = {fault.diagnostic.code for fault in by_games.faults.values()}
    for fault in faults:
        # The games put a fault that is no error at one place, wherever it is met.
        if fault_key(fault.diagnostic) not in by_games.faults:
            if fault.kind == "error" or fault.diagnostic.code not in met:
                yield _with_test(fault.diagnostic, fault.test, tested)
    # An error may be all that stands in the way.
    is_proof = solution.walked_all and all(fault.kind != "error" for fault in faults)
    for target in coverage.missed(targets, reached | (question.reduced.story.reached or set())):
        in_panel = isinstance(target.traced, Line) and target.traced.body.routine.role == "panel"
        if is_proof and not in_panel:
            message = f"This {target.sort} cannot be reached, whatever is chosen or rolled."
            hint = "Look at the conditions that lead to it."
        else:
            games = counted(by_games.games, "game")
            message = f"This {target.sort} was not reached in {games} or by any test."
            hint = "It may only be rare. A test that reaches it counts."
        yield Diagnostic(Code.NOT_REACHED, target.span, message, hint, "warning")


def _with_test(found: Diagnostic, test: str, tested: UnderTest) -> Diagnostic:
    advice = test and f"To replay it, add this test{tested.where_to_add}:\n{test.rstrip()}"
    return with_advice(found, advice)
