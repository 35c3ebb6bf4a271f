"""`wutherwyld test`"""

import sys
from typing import NamedTuple

import click

from wutherwyld.check.checker import check
from wutherwyld.cli.jobs_option import jobs_option
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.render import render
from wutherwyld.project.files import Home, locate_all
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.events import folded
from wutherwyld.runtime.initial import prepare
from wutherwyld.testing import coverage
from wutherwyld.testing.formatting import counted
from wutherwyld.testing.random_play import Findings
from wutherwyld.testing.random_run import play_random_games
from wutherwyld.testing.reproduce import reproduce
from wutherwyld.testing.runner import run_test

_RUNS = 200
_MOST_SHRUNK = 10  # faults of one story, since each takes seconds to shrink


class _Settings(NamedTuple):
    only: str
    seed: int
    runs: int
    jobs: int
    coverage: bool


class _Result(NamedTuple):
    passed: int = 0
    failed: int = 0
    faults: int = 0


@click.command("test")
@click.argument("stories", metavar="STORY...", nargs=-1, required=True)
@click.option("-k", "only", metavar="TEXT", help="Run only the tests with this in their title.")
@click.option("--seed", default=0, metavar="N", help="Seed the random games.  [default: 0]")
@click.option(
    "--runs",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"Play this many random games.  [default: {_RUNS}, or none with -k]",
)
@jobs_option
@click.option("--coverage", "traced", is_flag=True, help="Show what was reached, and what was not.")
def command(
    stories: tuple[str, ...], only: str | None, seed: int, runs: int | None, jobs: int, traced: bool
) -> None:
    """Run a story's tests, then play random games to look for faults."""
    if runs is None:
        runs = _RUNS if only is None else 0
    settings = _Settings(only or "", seed, runs, jobs, traced)
    homes = dict.fromkeys(home for name in stories for home in locate_all(name))
    results = [_test_story(home, settings) for home in homes]
    if only is not None and not any(result.passed or result.failed for result in results):
        raise click.UsageError(printable(f'No test has "{only}" in its title.'))
    raise SystemExit(1 if any(result.failed or result.faults for result in results) else 0)


def _test_story(home: Home, settings: _Settings) -> _Result:
    try:
        code = prepare(check(home), traced=settings.coverage)
    except StoryError as error:
        click.echo("\n\n".join(map(render, error.diagnostics)) + "\n", err=True)
        _say(f"{home.name}: not tested, because it has errors")
        return _Result(failed=1)
    result = _run_tests(code, settings)
    by_tests = _take_reached(code)
    findings = _play(code, settings)
    by_games = _take_reached(code)
    _show_faults(code, findings)
    if settings.coverage:
        _say(coverage.report(code.program, by_tests, by_games) + "\n")
    summary = f"{home.name}: {result.passed} passed, {result.failed} failed"
    if findings.games:
        faults = counted(len(findings.faults), "fault") if findings.faults else "no faults"
        summary += f"; {faults} in {counted(findings.games, 'random game')}"
    if findings.too_slow and findings.games < settings.runs:
        summary += " (the rest were not played)"
    _say(summary, "red" if result.failed or findings.faults else "green")
    return result._replace(faults=len(findings.faults))


def _run_tests(code: Code, settings: _Settings) -> _Result:
    tests = [test for test in code.program.tests if folded(settings.only) in folded(test.name)]
    failed = 0
    for test in tests:
        if failure := run_test(code, test):
            failed += 1
            _say(f"FAILED {test.name}", "red")
            click.echo(f"{failure}\n")
    return _Result(len(tests) - failed, failed)


def _take_reached(code: Code) -> set[object]:
    """What has been reached since the last call."""
    if code.reached is None:
        return set()
    reached = code.reached.copy()
    code.reached.clear()
    return reached


def _play(code: Code, settings: _Settings) -> Findings:
    if not settings.runs or not code.program.root.story:
        return Findings()
    runs, hidden = settings.runs, not sys.stderr.isatty()
    with click.progressbar(
        length=runs, label="Random games", file=sys.stderr, hidden=hidden
    ) as bar:
        return play_random_games(code, settings.seed, runs, settings.jobs, bar.update)


def _show_faults(code: Code, findings: Findings) -> None:
    for number, fault in enumerate(findings.faults.values()):
        _say(f"FAILED {fault.games:,} of {counted(findings.games, 'random game')}", "red")
        if number >= _MOST_SHRUNK:
            click.echo(f"{render(fault.diagnostic)}\n")
            continue
        failure, test = reproduce(code, fault, sys.stdout.encoding)
        click.echo(f"{failure}\n")
        if test:
            _say("# Paste this into the story. It fails until the fault is mended.")
            _say(test)


def _say(text: str, colour: str | None = None) -> None:
    click.secho(printable(text), fg=colour)
