"""`wutherwyld test`"""

import sys
from typing import Any, NamedTuple

import click

from wutherwyld.check.checker import check
from wutherwyld.cli.jobs_option import jobs_option
from wutherwyld.cli.language_option import language_option
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.render import render
from wutherwyld.loading.with_tests import UnderTest, load_with_tests, under_test
from wutherwyld.project.files import Home, locate_all
from wutherwyld.runtime.events import folded
from wutherwyld.runtime.game import Story
from wutherwyld.runtime.inside import linked_of
from wutherwyld.testing import coverage
from wutherwyld.testing.random_play import Findings
from wutherwyld.testing.random_run import play_random_games
from wutherwyld.testing.reproduce import reproduce
from wutherwyld.testing.suite import Suite
from wutherwyld.text.counts import counted

_RUNS = 200
_MOST_SHRUNK = 10  # faults of one story, since each takes seconds to shrink


class _Settings(NamedTuple):
    only: str
    seed: int
    runs: int
    jobs: int
    coverage: bool
    update: bool
    language: str | None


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
    help=f"Random games to play.  [default: {_RUNS}, none with -k or --update]",
)
@jobs_option
@click.option("--coverage", is_flag=True, help="Show what was reached, and what was not.")
@click.option("--update", is_flag=True, help="Record the text of the playthroughs anew.")
@language_option
def command(stories: tuple[str, ...], only: str | None, runs: int | None, **options: Any) -> None:
    """Run a story's tests, then play random games to look for faults.

    With --language the random games are played in a translation. The tests never are.
    """
    if runs is None:
        runs = _RUNS if only is None and not options["update"] else 0
    settings = _Settings(only or "", runs=runs, **options)
    if settings.coverage and settings.language:
        raise click.UsageError("Coverage is the same in every language, so leave out --language.")
    homes = dict.fromkeys(home for name in stories for home in locate_all(name))
    results = [_test_story(home, settings) for home in homes]
    if only is not None and not any(result.passed or result.failed for result in results):
        raise click.UsageError(printable(f'No test has "{only}" in its title.'))
    raise SystemExit(1 if any(result.failed or result.faults for result in results) else 0)


def _test_story(home: Home, settings: _Settings) -> _Result:
    try:
        tested = under_test(check(home), traced=settings.coverage)
        played = tested.game
        if settings.language:
            played = load_with_tests(home, language=settings.language)
    except StoryError as error:
        click.echo("\n\n".join(map(render, error.diagnostics)) + "\n", err=True)
        _say(f"{home.name}: not tested, because it has errors")
        return _Result(failed=1)
    result = _run_tests(Suite(tested.tests), settings)
    by_tests = coverage.reached_by_tests(tested) if settings.coverage else set()
    findings, by_games = _play(played, settings)
    _show_faults(played, findings, tested)
    if settings.coverage:
        _say(coverage.report(linked_of(played), by_tests, by_games) + "\n")
    summary = f"{home.name}: {result.passed} passed, {result.failed} failed"
    if findings.games:
        faults = counted(len(findings.faults), "fault") if findings.faults else "no faults"
        summary += f"; {faults} in {counted(findings.games, 'random game')}"
    if findings.too_slow and findings.games < settings.runs:
        summary += " (the rest were not played)"
    _say(summary, "red" if result.failed or findings.faults else "green")
    return result._replace(faults=len(findings.faults))


def _run_tests(suite: Suite, settings: _Settings) -> _Result:
    cases = [case for case in suite.cases if folded(settings.only) in folded(case.title)]
    if settings.update:
        for written in suite.update_recordings(cases):
            _say("\n".join([f"Recorded {written.path}", *written.notes]))
    failed = 0
    for case in cases:
        if failure := suite.run(case):
            failed += 1
            _say(f"FAILED {case.title}", "red")
            click.echo(f"{failure}\n")
    for missing in dict.fromkeys(case.recording for case in cases if case.is_unrecorded):
        _say(f"{missing} is not recorded yet. Run this with --update.", "yellow")
    return _Result(len(cases) - failed, failed)


def _play(story: Story, settings: _Settings) -> tuple[Findings, coverage.Reached]:
    if not settings.runs or not linked_of(story).to_play:
        return Findings(), set()
    runs, hidden = settings.runs, not sys.stderr.isatty()
    with click.progressbar(
        length=runs, label="Random games", file=sys.stderr, hidden=hidden
    ) as bar:
        return play_random_games(
            story, settings.seed, runs, settings.jobs, bar.update, settings.language
        )


def _show_faults(story: Story, findings: Findings, tested: UnderTest) -> None:
    for number, fault in enumerate(findings.faults.values()):
        _say(f"FAILED {fault.games:,} of {counted(findings.games, 'random game')}", "red")
        if number >= _MOST_SHRUNK:
            click.echo(f"{render(fault.diagnostic)}\n")
            continue
        failure, test = reproduce(story, fault, sys.stdout.encoding)
        click.echo(f"{failure}\n")
        if test and story is tested.game:  # a test runs in the source's words
            where = tested.where_to_add
            _say(f"# Paste this into the story{where}. It fails until the fault is mended.")
            _say(test)


def _say(text: str, colour: str | None = None) -> None:
    click.secho(printable(text), fg=colour)
