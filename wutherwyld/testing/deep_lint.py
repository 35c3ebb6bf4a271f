"""`lint --deep`: what only playing can find."""

from wutherwyld.check.program import Program
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, in_file_order, span_of
from wutherwyld.runtime.initial import prepare
from wutherwyld.testing import coverage
from wutherwyld.testing.random_play import RandomPlay
from wutherwyld.testing.reproduce import Reproduction, reproduce
from wutherwyld.testing.runner import run_test

# The hunt goes on past the first of these only while something is still unreached.
_FEWEST_GAMES, _MOST_GAMES = 200, 5_000
_MOST_CHOICES = 60_000


def look_deep(program: Program) -> list[Diagnostic]:
    """Faults met in seeded games, and what neither those games nor the story's tests reached."""
    try:
        code = prepare(program, traced=True)
    except StoryError as error:
        return error.diagnostics
    if program.root.story is None:
        return []  # a library is there to be reached by other stories
    assert code.reached is not None
    for test in program.tests:
        run_test(code, test)
    targets, hunt = coverage.targets(program), RandomPlay(code, seed=0)
    wanted = {target.traced for target in targets}
    while hunt.games < _MOST_GAMES and hunt.choices < _MOST_CHOICES and not hunt.stuck:
        hunt.play()
        if hunt.games >= _FEWEST_GAMES and wanted <= code.reached:
            break
    hint = "It may only be rare. A test that reaches it counts."
    found = [
        Diagnostic("not-reached", target.span, _unreached(target, hunt.games), hint, "warning")
        for target in coverage.missed(targets, code.reached)
        if not hunt.stuck  # or too few games were played to say
    ]
    found += [_with_its_test(reproduce(code, catch)) for catch in hunt.catches.values()]
    return in_file_order(found)


def _unreached(target: coverage.Target, games: int) -> str:
    played = "1 game" if games == 1 else f"{games:,} games"
    return f"This {target.sort} was not reached in {played} or by any test."


def _with_its_test(finding: Reproduction) -> Diagnostic:
    found = finding.failure.diagnostic
    replay = finding.test and f"To replay it, add this test:\n{finding.test.rstrip()}"
    hint = "\n".join(filter(None, [found.hint, replay]))
    return Diagnostic(found.code, span_of(found), found.message, hint)
