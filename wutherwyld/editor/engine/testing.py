"""Runs a story's tests and its random games, as `wutherwyld test --coverage` does."""

from wutherwyld.editor.engine.manuscript import Json, Manuscript
from wutherwyld.editor.engine.writing import problem
from wutherwyld.loading.with_tests import under_test
from wutherwyld.runtime.inside import linked_of
from wutherwyld.testing import coverage
from wutherwyld.testing.random_play import Findings
from wutherwyld.testing.random_run import play_random_games
from wutherwyld.testing.reproduce import reproduce
from wutherwyld.testing.suite import Suite

_MOST_FAULTS = 5  # each takes seconds to shrink


def test(manuscript: Manuscript, runs: int) -> Json:
    manuscript.refuse_errors()
    tested = under_test(manuscript.draft.program, traced=True)
    suite, story = Suite(tested.tests), tested.game
    tests = [
        {
            "title": case.title,
            "place": manuscript.place(case.test.span),
            "failure": failure and problem(manuscript, failure.diagnostic),
        }
        for case in suite.cases
        for failure in [suite.run(case)]
    ]
    reached, findings = coverage.reached_by_tests(tested), Findings()
    if runs and linked_of(story).to_play:
        findings, by_games = play_random_games(story, 0, runs, 1, manuscript.counting_to(runs))
        reached |= by_games
    faults = [
        {
            "games": fault.games,
            "failure": problem(manuscript, fault.diagnostic),
            "test": reproduce(story, fault).test if number < _MOST_FAULTS else "",
        }
        for number, fault in enumerate(findings.faults.values())
    ]
    missed = coverage.missed(coverage.targets(linked_of(story)), reached)
    return {
        "tests": tests,
        "games": findings.games,
        "faults": faults,
        "unreached": [{"quote": t.quote, "place": manuscript.place(t.span)} for t in missed],
    }
