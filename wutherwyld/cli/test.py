"""`wutherwyld test`"""

import sys
from collections import Counter

import click

from wutherwyld.check.checker import check
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.render import render
from wutherwyld.project.files import locate_all
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.events import folded
from wutherwyld.runtime.initial import prepare
from wutherwyld.testing import coverage
from wutherwyld.testing.formatting import counted
from wutherwyld.testing.random_play import RandomPlay
from wutherwyld.testing.reproduce import reproduce
from wutherwyld.testing.runner import run_test

_RUNS = 200
_MOST_FINDINGS = 10  # of one story: each takes seconds to shrink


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
@click.option("--coverage", "traced", is_flag=True, help="Show what was reached, and what was not.")
def command(
    stories: tuple[str, ...], only: str | None, seed: int, runs: int | None, traced: bool
) -> None:
    """Run a story's tests, then play random games to look for faults."""
    if runs is None:
        runs = _RUNS if only is None else 0
    homes = dict.fromkeys(home for name in stories for home in locate_all(name))
    total = Counter[str]()
    for home in homes:
        try:
            code = prepare(check(home), traced=traced)
        except StoryError as error:
            click.echo("\n\n".join(map(render, error.diagnostics)) + "\n", err=True)
            _say(f"{home.name}: not tested, because it has errors")
            total["failed"] += 1
        else:
            total += _test(home.name, code, only or "", seed, runs)
    if only is not None and not total["passed"] + total["failed"]:
        raise click.UsageError(printable(f'No test has "{only}" in its title.'))
    raise SystemExit(1 if total["failed"] or total["faults"] else 0)


def _test(name: str, code: Code, only: str, seed: int, runs: int) -> Counter[str]:
    counts = _run_tests(code, only)
    summary = f"{name}: {counts['passed']} passed, {counts['failed']} failed"
    by_tests = _take_reached(code)
    hunt = _play(code, seed, runs if code.program.root.story else 0)
    by_games = _take_reached(code)
    counts["faults"] = len(hunt.catches)
    _show_findings(hunt)
    if hunt.games:
        faults = counted(counts["faults"], "fault") if counts["faults"] else "no faults"
        summary += f"; {faults} in {counted(hunt.games, 'random game')}"
    if hunt.stuck and hunt.games < runs:
        summary += " (the rest were not played)"
    if code.reached is not None:
        _say(coverage.report(code.program, by_tests, by_games) + "\n")
    _say(summary, "red" if counts["failed"] or counts["faults"] else "green")
    return counts


def _run_tests(code: Code, only: str) -> Counter[str]:
    counts = Counter[str]()
    for test in code.program.tests:
        if folded(only) in folded(test.name):
            failure = run_test(code, test)
            counts["failed" if failure else "passed"] += 1
            if failure:
                _say(f"FAILED {test.name}", "red")
                click.echo(f"{failure}\n")
    return counts


def _take_reached(code: Code) -> set[object]:
    if code.reached is None:
        return set()
    reached = code.reached.copy()
    code.reached.clear()
    return reached


def _play(code: Code, seed: int, runs: int) -> RandomPlay:
    hunt, hidden = RandomPlay(code, seed), not (runs and sys.stderr.isatty())
    with click.progressbar(
        range(runs), label="Random games", file=sys.stderr, hidden=hidden
    ) as bar:
        for _ in bar:
            hunt.play()
            if hunt.stuck:
                break
    return hunt


def _show_findings(hunt: RandomPlay) -> None:
    catches = list(hunt.catches.values())
    for catch in catches[:_MOST_FINDINGS]:
        finding = reproduce(hunt.code, catch, sys.stdout.encoding)
        _say(f"FAILED {catch.games:,} of {counted(hunt.games, 'random game')}", "red")
        click.echo(f"{finding.failure}\n")
        if finding.test:
            _say("# Paste this into the story. It fails until the fault is mended.")
            _say(finding.test)
    for catch in catches[_MOST_FINDINGS:]:
        _say(f"FAILED {catch.games:,} of {counted(hunt.games, 'random game')}", "red")
        click.echo(f"{render(catch.diagnostic)}\n")


def _say(text: str, colour: str | None = None) -> None:
    click.secho(printable(text), fg=colour)
